"""Visitors who ask for as much as the limits allow. Each keeps on until it is cancelled or done."""

import asyncio
import socket
from collections import Counter
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import cycle

import orjson

from benchmarks.load.players import a_few_at_a_time
from games.engine.game import MAX_MOVES
from tests.support.bots import Bot
from tests.support.decks import EASY
from tests.support.server import Server

_ACCENTS = "a" + "\u0301" * 16_000 + "\u0316" * 16_000
_FOUR_PASSES = (["draw"] * 24 + ["recycle"]) * 4
_LONG_RESULTS = 300
_ADDRESS = "192.0.2.1"
"""Only named in a header, so that the bystanders are at another."""


class Visitor(Bot):
    """It counts how it is answered, and a refusal is no failure."""

    def __init__(self, server: Server, answers: Counter[str]) -> None:
        super().__init__(server.port)
        self._answers = answers

    def request(self, path: str, body: bytes | None = None) -> bytes:
        return (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.0\r\n"
            f"Host: 127.0.0.1:{self.port}\r\nX-Forwarded-For: {_ADDRESS}\r\n"
            f"Cookie: {self.cookie}\r\nX-CSRFToken: {self.cookies['csrftoken']}\r\n"
            f"Content-Length: {len(body or b'')}\r\n\r\n"
        ).encode() + (body or b"")

    async def ask(self, path: str, fields: dict[str, object] | None = None) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(self.request(path, None if fields is None else orjson.dumps(fields)))
            status = (await reader.readline())[9:12].decode()
            while await reader.read(1 << 20):
                pass
            self._answers[status] += 1
        finally:
            writer.close()


class HeavyVisitors:
    def __init__(self, server: Server) -> None:
        self.answers: Counter[str] = Counter()
        self._server = server

    async def prepare(self) -> None:
        """Makes the longest game there can be, copies of its result, and 300 players."""
        self._owner = self._visitor()
        game_id = (await self._owner.post("/api/games", rules="relaxed", deck=" ".join(EASY)))["id"]
        self._game = f"/api/games/{game_id}"
        for version in range(0, MAX_MOVES, len(_FOUR_PASSES)):
            await self._owner.post(f"{self._game}/moves", version=version, moves=_FOUR_PASSES)
        await self._owner.post(f"{self._game}/moves", version=MAX_MOVES, moves=["finish"])
        self._crowd = [self._visitor() for _ in range(300)]
        await a_few_at_a_time(lambda each=each: each.post("/api/me") for each in self._crowd)
        names = self._server.query("SELECT name FROM pragma_table_info('games_result')")
        columns = ", ".join(name for (name,) in names if name not in ("id", "game_id"))
        copy = (
            f"INSERT INTO games_result (game_id, {columns}) "  # noqa: S608
            f"SELECT ?, {columns} FROM games_result WHERE game_id = ? RETURNING id"
        )
        for number in range(_LONG_RESULTS):
            assert self._server.query(copy, str(number), game_id)

    async def accents(self) -> None:
        """Names and decks of 32,000 accents, 20 a second"""
        for path, field in cycle((("/api/me", "name"), ("/api/games", "deck"))):
            await asyncio.gather(self._owner.ask(path, {field: _ACCENTS}), asyncio.sleep(0.05))

    async def rooms(self) -> None:
        """300 players at one address each make a room"""
        await asyncio.gather(*(each.ask("/api/races", {}) for each in self._crowd))

    async def again(self) -> None:
        """`/again` at move 4,999, over and over"""
        while True:
            await self._crowd[0].ask(f"{self._game}/again", {"version": MAX_MOVES - 1})

    async def reviews(self) -> None:
        """That game's review, over and over"""
        while True:
            await self._crowd[1].ask(f"{self._game}/review", {})

    async def replays(self) -> None:
        """40 of its replays, never read"""
        request = self._visitor().request(f"{self._game}/replay")
        with ExitStack() as stack:
            for _ in range(40):
                deaf = stack.enter_context(socket.socket())
                # As on a real network. Loopback's buffers would take the whole replay.
                deaf.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
                deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
                deaf.connect(("127.0.0.1", self._server.port))
                deaf.sendall(request)
            await asyncio.Event().wait()

    async def exports(self) -> None:
        """Ten downloads at once of 300 such games"""
        await asyncio.gather(*(self._owner.ask("/me/data") for _ in range(10)))

    async def boards(self) -> None:
        """300 past boards watched, two scores a second"""
        watcher = self._visitor()
        with ExitStack() as stack:

            async def watch(day: str) -> None:
                opened = await watcher.connect(f"/ws/leaderboard/daily?day={day}")
                stack.callback(opened.transport.abort)

            await a_few_at_a_time(partial(watch, day) for day in _past_days(300))
            for scorer in self._crowd:
                game_id = (await scorer.post("/api/daily"))["id"]
                await scorer.ask(f"/api/games/{game_id}/moves", {"version": 0, "moves": ["finish"]})
                await asyncio.sleep(0.5)

    async def past_dailies(self) -> None:
        """One player asks for 30 past dailies at once"""
        days = _past_days(300)
        for first in range(0, len(days), 30):
            asked = ({"day": day} for day in days[first : first + 30])
            await asyncio.gather(*(self._crowd[2].ask("/api/daily", each) for each in asked))

    async def embeds(self) -> None:
        """150 Strict embeds at once"""
        visitor, body = self._visitor(), {"rules": "strict"}
        await asyncio.gather(*(visitor.ask("/api/embed/games", body) for _ in range(150)))

    def _visitor(self) -> Visitor:
        return Visitor(self._server, self.answers)


def _past_days(how_many: int) -> list[str]:
    today = datetime.now(UTC).date()
    return [str(today - timedelta(days)) for days in range(2, 2 + how_many)]
