"""How a Redis Cluster shares the work of the same players among its nodes."""

import asyncio
import tempfile
from collections.abc import Awaitable
from pathlib import Path
from typing import TypeVar

import psutil

from benchmarks.figures import report
from benchmarks.load.players import leave, play, seat_players
from benchmarks.load.targets import settle
from tests.support.deployment import Deployment

T = TypeVar("T")

_PLAYERS = 400
_MOVES_A_SECOND = 400
_SECONDS = 20


async def cluster() -> None:
    """Whole games on two workers at 400 moves a second, with one primary and with three."""
    for primaries in (1, 3):
        with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder), primaries) as site:
            await _measure(site, "one primary" if primaries == 1 else "three primaries")


async def _measure(site: Deployment, name: str) -> None:
    primaries = site.redis.primaries()
    nodes = [*primaries, *map(site.redis.replica_of, primaries)]

    def cpu_seconds() -> list[float]:
        return [sum(psutil.Process(node.process.pid).cpu_times()[:4]) for node in nodes]

    async def cpu_seconds_during(work: Awaitable[T]) -> tuple[T, list[float]]:
        before, outcome = cpu_seconds(), await work
        return outcome, [now - was for now, was in zip(cpu_seconds(), before, strict=True)]

    await settle(site.server)
    _, idle = await cpu_seconds_during(asyncio.sleep(_SECONDS))
    players = await seat_players(site.server, _PLAYERS)
    await play(site.server, players, 8, pace=0, whole_games=True)
    await settle(site.server)
    meter, spent = await cpu_seconds_during(
        play(site.server, players, _SECONDS, _PLAYERS / _MOVES_A_SECOND, whole_games=True)
    )
    await leave(players)

    report(name, str(meter))
    report("  primaries with no players", f"{sum(idle[: len(primaries)]) / _SECONDS:.1%} of a core")
    for role, part in (("primary", spent[: len(primaries)]), ("replica", spent[len(primaries) :])):
        for seconds in part:
            share, each = seconds / sum(part), 1e6 * seconds / len(meter.latencies)
            report(f"  {role}", f"{share:4.0%}, {each:.0f} µs for each move on the site")
