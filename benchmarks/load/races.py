"""Races under load: one very large, and very many small."""

import asyncio
import random
import time
from contextlib import nullcontext
from functools import partial

import orjson
from websockets.asyncio.client import ClientConnection

from benchmarks.figures import milliseconds, report
from benchmarks.load.players import Player, a_few_at_a_time
from benchmarks.load.targets import core_to_itself, serving
from tests.support.bots import Bot, receive, send_move
from tests.support.server import Server

_MOVES = 50
_LEAD_SECONDS = 1


class Racer(Player):
    """Follows its race on a second socket, and answers pings, as a browser does."""

    async def take_seat(self, code: str) -> None:
        race = await self.post(f"/api/races/{code}/join")
        self.code, self.seat = code, race["seat"]
        self.view = await self.connect(f"/ws/races/{code}?compact=1")
        await self.open(f"{race['game']}?pongs=1")

    async def wait_for_cards(self) -> None:
        while self.state["status"] == "waiting":
            self.state = await receive(self.socket)

    async def move(self, move: str) -> None:
        await send_move(self.socket, self.state, move)
        while (message := await receive(self.socket))["type"] == "ping":
            await self.socket.send(orjson.dumps(message | {"type": "pong"}), text=True)
        assert message["type"] == "state", message
        self.state = message


class Run:
    """Each racer moves every `pace` seconds. A move's delays run from when it was due."""

    def __init__(self, pace: float) -> None:
        self._pace, self._chance = pace, random.Random(1)
        self._scored: dict[tuple[str, int, int], float] = {}
        self._heard: list[tuple[str, list[tuple[float, bytes]]]] = []
        self._watching: list[asyncio.Task[None]] = []
        self.answers: list[float] = []

    def watch(self, code: str, socket: ClientConnection) -> None:
        """Messages are read afterwards, or the bots would use more CPU than the server."""

        async def listen(messages: list[tuple[float, bytes]]) -> None:
            while True:
                message = await socket.recv(decode=False)
                messages.append((time.perf_counter(), message))

        self._heard.append((code, []))
        self._watching.append(asyncio.create_task(listen(self._heard[-1][1])))

    async def play(self, racers: list[Racer], moves: int) -> None:
        await asyncio.gather(*(racer.wait_for_cards() for racer in racers))
        start = time.perf_counter() + _LEAD_SECONDS
        await asyncio.gather(*(self._keep_moving(racer, start, moves) for racer in racers))
        await asyncio.sleep(_LEAD_SECONDS)
        for task in self._watching:
            task.cancel()

    def sightings(self) -> list[float]:
        """For each viewer and each move that raised a score: until a push had that much or more."""
        delays = []
        for code, messages in self._heard:
            unseen = {key: due for key, due in self._scored.items() if key[0] == code}
            for heard_at, text in messages:
                message = orjson.loads(text)
                scores = {row[0]: row[3] for row in message.get("standings", ())}
                scores |= {each["seat"]: each["score"] for each in message.get("entrants", ())}
                for key in [key for key in unseen if scores.get(key[1], 0) >= key[2]]:
                    delays.append(heard_at - unseen.pop(key))
            assert not unseen, "a move was never shown"
        return delays

    async def _keep_moving(self, racer: Racer, start: float, moves: int) -> None:
        due = start + self._chance.random() * self._pace
        while racer.state["hint"] and racer.state["version"] < moves:
            await asyncio.sleep(due - time.perf_counter())
            best = racer.state["score"]
            await racer.move(racer.state["hint"])
            self.answers.append(time.perf_counter() - due)
            if racer.state["score"] > best:
                self._scored[racer.code, racer.seat, racer.state["score"]] = due
            due += self._pace


async def race() -> None:
    """A class of 100 at two moves a second, and 100 spectators: from a move to its showing."""
    for target in ("redis", "sqlite"):
        async with serving(target) as server:
            teacher, run = Bot(server.port), Run(pace=0.5)
            code = (await teacher.post("/api/races"))["code"]
            await teacher.post(f"/api/races/{code}/configure", classroom=True)
            racers = [Racer(server) for _ in range(100)]

            async def seat(racer: Racer, code: str = code, run: Run = run) -> None:
                await racer.take_seat(code)
                run.watch(code, racer.view)

            began = time.perf_counter()
            await asyncio.gather(*map(seat, racers))
            report(f"{target}, 100 join at one instant", f"{time.perf_counter() - began:.1f} s")
            for _ in range(100):
                run.watch(code, await Bot(server.port).connect(f"/ws/races/{code}?compact=1"))
            deaf = await Bot(server.port).connect(f"/ws/races/{code}")
            deaf.transport.pause_reading()
            await teacher.post(f"/api/races/{code}/start")
            await run.play(racers, _MOVES)
            _report(target, run)


async def rooms() -> None:
    """200 rooms of two on one worker, everyone moving every two seconds."""
    for target, is_alone in (("redis", False), ("redis", True), ("sqlite", False)):
        async with serving(target) as server:
            run = Run(pace=2)
            pairs = await a_few_at_a_time([partial(_room_of_two, server, run)] * 200)
            racers = [racer for pair in pairs for racer in pair]
            await a_few_at_a_time(
                partial(racer.post, f"/api/races/{racer.code}/ready") for racer in racers
            )
            with core_to_itself(server) if is_alone else nullcontext():
                await run.play(racers, _MOVES // 2)
            _report(f"{target}, {'own core' if is_alone else 'shared cores'}", run)


async def _room_of_two(server: Server, run: Run) -> list[Racer]:
    pair = [Racer(server), Racer(server)]
    code = (await pair[0].post("/api/races"))["code"]
    for racer in pair:
        await racer.take_seat(code)
        run.watch(code, racer.view)
    return pair


def _report(name: str, run: Run) -> None:
    shown = run.sightings()
    report(f"{name}: a move is answered", milliseconds(run.answers, 50, 95, 99))
    report(f"{name}: others see it", f"{milliseconds(shown, 50, 95, 99)} ({len(shown):,} times)")
