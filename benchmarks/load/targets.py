"""The servers that the load is put on. Each is one worker on loopback, with SQLite for results."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import psutil

from tests.support.bots import Bot
from tests.support.processes import ROOT
from tests.support.redis_server import RedisServer
from tests.support.server import PYRAMID, UVICORN, Server

_QUIET_APPLICATION = "--log-level=warning", "pyramid_site.asgi:application"
_COMMANDS = {
    "redis": (PYRAMID, "serve"),
    "sqlite": (PYRAMID, "serve"),
    "uvicorn": UVICORN,
    "granian": (sys.executable, "-m", "granian", "--interface=asgi", *_QUIET_APPLICATION),
    "baseline": (sys.executable, "-m", "daphne", "-v0", "benchmarks.load.baseline:application"),
}
TARGETS = tuple(_COMMANDS)
_ASKS_TO_FILL = 20


@asynccontextmanager
async def serving(name: str, limits: bool = False) -> AsyncIterator[Server]:
    """Every target but `sqlite` is on Redis."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = None if name == "sqlite" else stack.enter_context(RedisServer(folder / "redis"))
        url = redis and redis.url
        server = Server(
            folder / "site", command=_COMMANDS[name], limits=limits, REDIS_URL=url, PYTHONPATH=ROOT
        )
        if name in ("uvicorn", "granian"):
            server.run("migrate")
        stack.enter_context(server)
        if not is_baseline(server):
            await fill_shelf(server, ("classic", "easy"))
        yield server
        assert "Traceback" not in server.log, server.log[-3000:]


@contextmanager
def core_to_itself(server: Server) -> Iterator[None]:
    """Keeps the bots, Redis and the solver off the worker's core, as other machines would be."""
    cores, ours = os.sched_getaffinity(0), psutil.Process()

    def pin(worker_cores: set[int], other_cores: set[int]) -> None:
        for process in (ours, *ours.children(recursive=True)):
            is_worker = process.pid == server.process.pid
            for thread in process.threads():
                os.sched_setaffinity(thread.id, worker_cores if is_worker else other_cores)

    pin({min(cores)}, cores - {min(cores)})
    try:
        yield
    finally:
        pin(cores, cores)


def is_baseline(server: Server) -> bool:
    return _COMMANDS["baseline"][-1] in server.command


async def fill_shelf(server: Server, *sorts: tuple[str, str]) -> None:
    """Asks for these deals until the shelf wants its fill of them, and lets it stock up."""
    bot = Bot(server.port)
    for rules, level in sorts * _ASKS_TO_FILL:
        await bot.post("/api/games", rules=rules, difficulty=level)
    await settle(server)


async def settle(server: Server) -> None:
    await asyncio.to_thread(server.wait_until_idle)
