"""The bots' ways of playing, and the meter that watches a server meanwhile."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

import orjson

from benchmarks.figures import milliseconds
from benchmarks.load.targets import is_baseline, settle
from tests.support.bots import Bot, next_move, receive, send_move
from tests.support.server import Server

T = TypeVar("T")

_AT_ONCE = 20
_RESTART_AFTER = 40
_LEAD_SECONDS = 0.2  # For the bots to start their thousands of tasks.


async def a_few_at_a_time(jobs: Iterable[Callable[[], Awaitable[T]]]) -> list[T]:
    gate = asyncio.Semaphore(_AT_ONCE)

    async def run(job: Callable[[], Awaitable[T]]) -> T:
        async with gate:
            return await job()

    return await asyncio.gather(*map(run, jobs))


class Player(Bot):
    def __init__(self, server: Server) -> None:
        super().__init__(server.port)
        self._is_baseline = is_baseline(server)
        self.socket = None
        self.games = 0
        self.is_at_daily = False
        self.stays = True
        """Whether the next game is played as the same visitor."""
        self.keeps_socket = False
        """Whether the next game is played on the same socket, as a practice table's is."""

    async def sit(self, path: str = "/api/games") -> "Player":
        self.is_at_daily = path == "/api/daily"
        if self.keeps_socket:
            return await self.switch((await self.post(path))["id"])
        if self.socket:
            await self.socket.close()
        if not self.stays:
            self.cookies.pop("sessionid", None)
        game_id = "none" if self._is_baseline else (await self.post(path))["id"]
        return await self.open(game_id)

    async def open(self, game_id: str) -> "Player":
        self.socket = await self.connect(f"/ws/games/{game_id}")
        self.state = await receive(self.socket)
        self.games += 1
        return self

    async def switch(self, game_id: str) -> "Player":
        await self.socket.send(orjson.dumps({"type": "switch", "game": game_id}), text=True)
        assert (await receive(self.socket))["type"] == "switched"
        self.state = await receive(self.socket)
        self.games += 1
        return self

    async def move(self, move: str) -> None:
        await send_move(self.socket, self.state, move)
        self.state = await receive(self.socket)
        assert self.state["type"] == "state", self.state

    async def move_for_ever(self) -> None:
        """Follows the hints, and restarts before the game can end."""
        state = self.state
        must_restart = not state["hint"] or state.get("undoable", 0) >= _RESTART_AFTER
        is_nearly_won = "pyramid" in state and not any(state["pyramid"][3:])
        await self.move("restart" if must_restart or is_nearly_won else state["hint"])

    async def move_to_the_end(self) -> None:
        await self.move(next_move(self.state))

    async def play_on(self, moves: int) -> "Player":
        """Follows the hints through that many moves, and deals again whenever a game ends."""
        for _ in range(moves):
            await self.move_to_the_end()
            if not next_move(self.state):
                await self.sit()
        return self


class Meter:
    def __init__(self, server: Server, starts_at: float | None = None) -> None:
        self._server = server
        self._cpu, self._began = server.cpu_seconds(), starts_at or time.perf_counter()
        self.latencies: list[float] = []

    def cpu_seconds(self) -> float:
        return self._server.cpu_seconds() - self._cpu

    def stop(self) -> "Meter":
        self.seconds = time.perf_counter() - self._began
        self.read_cpu()
        return self

    def read_cpu(self) -> None:
        self.cpu_per_move = self.cpu_seconds() / len(self.latencies)

    def __str__(self) -> str:
        rate = len(self.latencies) / self.seconds
        latency = milliseconds(self.latencies, 50, 99)
        return f"{1e6 * self.cpu_per_move:4.0f} µs a move, {rate:6,.0f} moves/s, {latency}"


async def seat_players(server: Server, count: int) -> list[Player]:
    players = await a_few_at_a_time(Player(server).sit for _ in range(count))
    await settle(server)
    return players


async def leave(players: list[Player]) -> None:
    await a_few_at_a_time(player.socket.close for player in players)


async def play(
    server: Server, players: list[Player], seconds: float, pace: float, whole_games: bool = False
) -> Meter:
    """Each player moves every `pace` seconds, or with 0 as soon as it is answered.

    A move's latency runs from when it was due, so a server that falls behind cannot hide it.
    """
    starts_at = time.perf_counter() + (_LEAD_SECONDS if pace else 0)
    meter, chance, ends_at = Meter(server, starts_at), random.Random(1), starts_at + seconds

    async def keep_moving(player: Player) -> None:
        due = starts_at + chance.random() * pace
        while due < ends_at:
            if pace:
                await asyncio.sleep(due - time.perf_counter())
            await (player.move_to_the_end() if whole_games else player.move_for_ever())
            meter.latencies.append(time.perf_counter() - due)
            if whole_games and not next_move(player.state):
                await player.sit()
            due = due + pace if pace else time.perf_counter()

    await asyncio.gather(*map(keep_moving, players))
    return meter.stop()
