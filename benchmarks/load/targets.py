"""The servers that the load is put on. Each is one worker on loopback, with SQLite for results."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.processes import ROOT
from tests.support.redis_server import RedisServer
from tests.support.server import Server

_COMMANDS = {
    "baseline": (sys.executable, "-m", "daphne", "-v0", "benchmarks.load.baseline:application"),
    "uvicorn": (
        sys.executable,
        "-m",
        "uvicorn",
        "--log-level=warning",
        "pyramid_site.asgi:application",
    ),
}


@contextmanager
def serving(target: str) -> Iterator[Server]:
    """`redis`, `embedded`, `uvicorn` (on Redis) or `baseline`."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = None if target == "embedded" else stack.enter_context(RedisServer(folder / "redis"))
        options = {"command": _COMMANDS[target]} if target in _COMMANDS else {}
        server = Server(folder / "site", REDIS_URL=redis and redis.url, PYTHONPATH=ROOT, **options)
        server.redis, server.is_baseline = redis, target == "baseline"
        if target == "uvicorn":
            server.run("migrate")
        stack.enter_context(server).wait_until_idle()
        yield server
        assert "Traceback" not in server.log, server.log[-3000:]
