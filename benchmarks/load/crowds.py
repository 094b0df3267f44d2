"""How long players wait when there are many of them."""

import asyncio
import itertools
import json
import random
import time
from contextlib import suppress
from functools import partial

import psutil
from websockets.asyncio.client import ClientConnection

from benchmarks.figures import milliseconds, percentile, report
from benchmarks.load.players import Meter, Player, a_few_at_a_time, leave, play, seat_players
from benchmarks.load.targets import core_to_itself, fill_shelf, serving, settle
from games.engine.cards import Deck
from games.engine.rules import RULE_SETS
from tests.support.bots import Bot, Unavailable
from tests.support.decks import hinted_line, seeded_decks
from tests.support.server import Server

_PACE = 2
_SECONDS = 20
_ROUNDS = 3
_BOARD_VIEWERS = 500
_P99_SECONDS = 0.05
_STEP = 1000
_SPELL_MINUTES = 5


def _full_collections_ms(server: Server) -> list[int]:
    return [json.loads(line)["ms"] for line in server.log.splitlines() if "full collection" in line]


class _Crowd:
    """Players in mid-game, half of them at the daily, and viewers of its board."""

    def __init__(self, server: Server) -> None:
        self.server, self.players, self.pushes = server, list[Player](), 0
        self._chance = random.Random(1)

    async def __aenter__(self) -> "_Crowd":
        connect = partial(Bot(self.server.port).connect, "/ws/leaderboard/daily")
        self._viewers = await a_few_at_a_time([connect] * _BOARD_VIEWERS)
        self._watching = asyncio.gather(*map(self._watch, self._viewers))
        return self

    async def __aexit__(self, *_: object) -> None:
        await a_few_at_a_time(viewer.close for viewer in self._viewers)
        await asyncio.gather(self._watching, leave(self.players))

    async def grow_to(self, count: int) -> None:
        self.players += await a_few_at_a_time([self._arrive] * (count - len(self.players)))
        await settle(self.server)

    async def play_round(self, name: str) -> Meter:
        self.pushes, games = 0, sum(player.games for player in self.players)
        earlier = len(_full_collections_ms(self.server))
        meter = await play(self.server, self.players, _SECONDS, _PACE, whole_games=True)
        games = sum(player.games for player in self.players) - games
        at_daily = sum(player.is_at_daily for player in self.players)
        pauses = _full_collections_ms(self.server)[earlier:]
        report(
            f"{name}, {len(self.players):,} players",
            f"{meter}; {games} new games, {self.pushes:,} pushes, {at_daily} left at the daily"
            + "".join(f"; a full collection of {ms} ms" for ms in pauses),
        )
        await settle(self.server)
        return meter

    async def _arrive(self) -> Player:
        player = Player(self.server)
        await player.sit("/api/daily" if self._chance.random() < 0.5 else "/api/games")
        return await player.play_on(self._chance.randrange(80))

    async def _watch(self, socket: ClientConnection) -> None:
        async for _ in socket:
            self.pushes += 1


async def crowd() -> None:
    """Everyone moves every two seconds. Games start and end, and viewers watch the daily board."""
    for target, count in (("redis", 2000), ("uvicorn", 4000), ("sqlite", 2000)):
        async with serving(target) as server, _Crowd(server) as everyone:
            await everyone.grow_to(count)
            for _ in range(_ROUNDS):
                with core_to_itself(server):
                    await everyone.play_round(f"{target}, own core")
                await everyone.play_round(f"{target}, shared cores")


async def most() -> None:
    """The same crowd on a worker with its own core, growing until a round's p99 is too slow."""

    async def is_held() -> bool:
        with core_to_itself(server):
            return percentile((await everyone.play_round(target)).latencies, 99) < _P99_SECONDS

    for target, first in (("redis", 2000), ("uvicorn", 4000)):
        async with serving(target) as server, _Crowd(server) as everyone:
            held = 0
            for count in itertools.count(first, _STEP):
                await everyone.grow_to(count)
                if not all([await is_held() for _ in range(_ROUNDS)]):
                    break
                held = count
            report(f"{target}, the most held in every round", f"{held:,}")


async def hour() -> None:
    """Memory and waits through an hour of that crowd, in which a new visitor plays each game."""
    async with serving("redis") as server:
        idle = server.memory_bytes()
        async with _Crowd(server) as everyone:
            await everyone.grow_to(2000)
            for player in everyone.players:
                player.stays = False
            for minutes in range(_SPELL_MINUTES, 61, _SPELL_MINUTES):
                with core_to_itself(server):
                    meter = await play(server, everyone.players, 60 * _SPELL_MINUTES, _PACE, True)
                held = server.memory_bytes()
                each = (held - idle) / (len(everyone.players) + _BOARD_VIEWERS) / 1000
                report(f"minute {minutes}", f"{meter}; {held / 1e6:.0f} MB, {each:.1f} KB a socket")
        report("full collections, in ms", ", ".join(map(str, _full_collections_ms(server))))


async def midnight() -> None:
    """1,000 new visitors in ten seconds: from pressing Play to the first state on the socket."""

    async def arrive(player: Player, due: float) -> float:
        await asyncio.sleep(due - time.perf_counter())
        game_id = (await player.post("/api/daily"))["id"]
        await player.fetch("GET", f"/games/{game_id}")
        await player.open(game_id)
        return time.perf_counter() - due

    for target in ("redis", "sqlite"):
        async with serving(target) as server:
            chance, players = random.Random(1), [Player(server) for _ in range(1000)]
            now = time.perf_counter()
            waits = await asyncio.gather(
                *(arrive(each, now + 10 * chance.random()) for each in players)
            )
            report(f"{target}, 1,000 start the daily", milliseconds(waits, 50, 99))
            await leave(players)


async def idle() -> None:
    """What a race costs while nobody moves, with short logs and with long ones."""

    async def fill_log(racer: Player, game_id: str, version: int, moves: int) -> None:
        for start in range(version, version + moves, 100):
            await racer.post(
                f"/api/games/{game_id}/moves", version=start, moves=["draw", "undo"] * 50
            )

    async with serving("redis") as server:
        racers, watcher = [Player(server) for _ in range(8)], Bot(server.port)
        path = f"/api/races/{(await racers[0].post('/api/races'))['code']}"
        games = [(await racer.post(f"{path}/join"))["game"] for racer in racers]
        for racer in racers:
            race = await racer.post(f"{path}/ready")
        await asyncio.sleep((race["starts_at"] - race["now"]) / 1000)
        async with await watcher.connect(path.replace("api", "ws")):
            for version, moves in ((0, 100), (100, 4800)):
                await asyncio.gather(
                    *(fill_log(*each, version, moves) for each in zip(racers, games, strict=True))
                )
                await asyncio.sleep(_SECONDS / 4)
                # Without its solvers, which stock the shelf meanwhile.
                worker = psutil.Process(server.process.pid)
                worker.cpu_percent()
                await asyncio.sleep(_SECONDS)
                share = worker.cpu_percent() / 100
                report(
                    f"redis, 8 racers with {version + moves:,} moves each", f"{share:.1%} of a core"
                )


async def solver() -> None:
    """How long a new deal takes, and moves during a burst of reviews."""

    async def finish_a_game(deck: Deck) -> tuple[Bot, str]:
        bot = Bot(server.port)
        game_id = (await bot.post("/api/games", rules="draw-three", deck=" ".join(deck)))["id"]
        moves = [*hinted_line(deck, "draw-three")[:12], "finish"]
        await bot.post(f"/api/games/{game_id}/moves", version=0, moves=moves)
        return bot, game_id

    async def keep_asking(games: list[tuple[Bot, str]]) -> None:
        for bot, game_id in games:
            while True:
                await asyncio.sleep(2 * random.random())  # People do not ask in step.
                try:
                    answers.append(await bot.post(f"/api/games/{game_id}/review"))
                    break
                except Unavailable:
                    refusals.append(game_id)

    async with serving("redis") as server:
        bot = Bot(server.port)
        for rules in RULE_SETS:
            await fill_shelf(server, (rules, "hard"))
            waits = []
            for _ in range(60):
                began = time.perf_counter()
                await bot.post("/api/games", rules=rules, difficulty="hard")
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(0.1)
            report(f"redis, ten new {rules} deals a second", milliseconds(waits, 50, 100))

        decks = (deck for deck in seeded_decks() if len(hinted_line(deck, "draw-three")) > 12)
        games, answers = [await finish_a_game(next(decks)) for _ in range(600)], []
        refusals = []
        players = await seat_players(server, 1000)
        report("redis, 1,000 players", str(await play(server, players, 10, _PACE)))
        asking = asyncio.gather(*(keep_asking(games[start::30]) for start in range(30)))
        meter = await play(server, players, 10, _PACE)
        asking.cancel()
        with suppress(asyncio.CancelledError):
            await asking
        report(
            "redis, the same, 30 asking for reviews",
            f"{meter}; {len(answers)} reviews, {len(refusals)} told to wait",
        )
        await leave(players)
