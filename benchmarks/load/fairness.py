"""What one heavy visitor costs those who are only playing."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import cycle

from benchmarks.figures import percentile, report
from benchmarks.load.heavy_visitors import HeavyVisitors
from benchmarks.load.players import Player, leave, play
from benchmarks.load.targets import serving, settle
from tests.support.bots import Unavailable
from tests.support.server import Server

_PLAYERS = 10
_MOVE_PACE = 0.1
_ASKING_PACE = 0.5
_BEFORE_SECONDS = 2
_DURING_SECONDS = 4

_Waits = dict[str, list[float]]


class _Bystanders:
    """They make 100 moves a second, and twice a second ask for a deal and for the coach."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self.players = [Player(server) for _ in range(_PLAYERS)]
        self._games: list[str] = []

    async def sit(self) -> None:
        for player in self.players:
            self._games.append((await player.post("/api/games"))["id"])
            await player.open(self._games[-1])

    async def measure(self, seconds: float) -> _Waits:
        waits: _Waits = defaultdict(list)

        async def ask(kind: str, player: Player, path: str, due: float) -> None:
            await asyncio.sleep(due - time.perf_counter())
            try:
                await player.post(path)
            except Unavailable:
                kind = f"{kind} refused"
            waits[kind].append(time.perf_counter() - due)

        now, seats = time.perf_counter(), cycle(zip(self.players, self._games, strict=True))
        async with asyncio.TaskGroup() as tasks:
            for turn in range(round(seconds / _ASKING_PACE)):
                (player, game), due = next(seats), now + turn * _ASKING_PACE
                tasks.create_task(ask("deal", player, "/api/games", due))
                tasks.create_task(
                    ask("coach", player, f"/api/games/{game}/coach", due + _ASKING_PACE / 2)
                )
            waits["move"] = (await play(self._server, self.players, seconds, _MOVE_PACE)).latencies
        return waits


async def fairness() -> None:
    """Bystanders' waits in ms, as p50 / p99 / worst, before and during each heavy visitor."""

    async def measure(load: Callable[[], Awaitable[None]]) -> None:
        await settle(server)
        before = await bystanders.measure(_BEFORE_SECONDS)
        heavy.answers.clear()
        memory, loading = server.memory_bytes(), asyncio.ensure_future(load())
        during = await bystanders.measure(_DURING_SECONDS)
        growth = (server.memory_bytes() - memory) / 1e6
        if load != heavy.rooms:  # Of those, what matters is that every one is made.
            loading.cancel()
        with suppress(asyncio.CancelledError):
            await loading
        answers = ", ".join(f"{times} × {status}" for status, times in heavy.answers.items())
        print(f"{load.__doc__}: {answers or 'no answers'}; {growth:+.0f} MB")
        for kind in sorted(during, reverse=True):
            report(f"  {kind}: {_summary(before[kind])}", f"then {_summary(during[kind])}")

    async with serving("redis", limits=True) as server:
        heavy, bystanders = HeavyVisitors(server), _Bystanders(server)
        await asyncio.gather(heavy.prepare(), bystanders.sit())
        await bystanders.measure(_BEFORE_SECONDS)  # Starts the coach's process.
        for load in (
            heavy.accents,
            heavy.again,
            heavy.reviews,
            heavy.replays,
            heavy.exports,
            heavy.boards,
            heavy.rooms,
            heavy.past_dailies,
            heavy.embeds,
        ):
            await measure(load)
        await leave(bystanders.players)


def _summary(waits: list[float]) -> str:
    figures = (f"{1000 * percentile(waits, percent):,.0f}" for percent in (50, 99, 100))
    return f"{' / '.join(figures)} of {len(waits)}" if waits else "none"
