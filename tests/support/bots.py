"""Bots that play real games over real sockets, light enough to run by the thousand."""

import asyncio
import re
import secrets
from collections import defaultdict

import orjson
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.raw_socket import RESET_ON_CLOSE

OUTAGE = (OSError, EOFError, WebSocketException)


class Unavailable(OSError):
    pass


class Bot:
    def __init__(self, port):
        self.port = port
        self.cookies = {"csrftoken": secrets.token_hex(16)}

    @property
    def cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    async def fetch(self, method, path, body=b""):
        """HTTP by hand, because a full client would use more CPU than the server under test."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        try:
            head = (
                f"{method} {path} HTTP/1.0\r\nHost: 127.0.0.1:{self.port}\r\n"
                f"Cookie: {self.cookie}\r\nX-CSRFToken: {self.cookies['csrftoken']}\r\n"
                f"Content-Length: {len(body)}\r\n\r\n"
            )
            writer.write(head.encode() + body)
            headers, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
        status = int(headers[9:12] or 503)
        if status == 503 or not content:
            raise Unavailable(content)
        assert status == 200, content
        self.cookies.update(re.findall(r"(?i)set-cookie: *(\w+)=([^;]+)", headers.decode()))
        return content

    async def post(self, path, **body):
        return orjson.loads(await self.fetch("POST", path, orjson.dumps(body)))

    async def connect(self, path):
        return await connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=30,
            close_timeout=1,
        )


async def receive(socket):
    return orjson.loads(await socket.recv(decode=False))


async def send_move(socket, state, move):
    message = {"type": "move", "version": state["version"], "move": move}
    await socket.send(orjson.dumps(message), text=True)


def next_move(state):
    """The hint, or for a stuck game Finish. None once the game is over."""
    return state["hint"] or ("finish" if state["status"] == "stuck" else None)


class Crowd:
    """Bots that play on through any fault, and remember what the server told them."""

    def __init__(self, port, size):
        self.sent = defaultdict(dict)
        """By game, then by version: the move sent there."""
        self.answered = defaultdict(set)
        self.moves = 0
        self._is_leaving = False
        self._loop, self._sockets = asyncio.get_running_loop(), {}
        self._tasks = [asyncio.create_task(self._play_games(Bot(port))) for _ in range(size)]

    async def play_on(self, moves):
        """Waits until that many more moves have been answered."""
        target = self.moves + moves
        async with asyncio.timeout(90):
            while self.moves < target:
                for task in self._tasks:
                    assert not task.done(), task.result()
                await asyncio.sleep(0.02)

    def reset_sockets(self):
        """As a network does, with no goodbye. Call it from any thread."""

        def reset():
            for transport in (each.transport for each in self._sockets.values()):
                if not transport.is_closing():
                    transport.get_extra_info("socket").setsockopt(*RESET_ON_CLOSE)
                    transport.abort()

        self._loop.call_soon_threadsafe(reset)

    async def leave(self):
        """Each bot plays its game to the end."""
        self._is_leaving = True
        async with asyncio.timeout(90):
            await asyncio.gather(*self._tasks)

    async def audit(self, server):
        """Every answered move is in its log once, and every game has exactly one result."""
        async with asyncio.timeout(90):
            while True:
                rows = server.query("SELECT game_id, log FROM games_result")
                logs = {game: [entry.split(":")[1] for entry in log.split()] for game, log in rows}
                if all(len(logs.get(game, ())) >= len(sent) for game, sent in self.sent.items()):
                    break
                await asyncio.sleep(0.1)
        assert len(logs) == len(rows)
        for game, sent in self.sent.items():
            assert logs[game] == [sent[version] for version in range(len(sent))], game

    async def _play_games(self, bot):
        while not self._is_leaving:
            game_id = (await _retrying(lambda: bot.post("/api/games")))["id"]
            await _retrying(lambda game_id=game_id: self._play_game(bot, game_id))

    async def _play_game(self, bot, game_id):
        sent, answered = self.sent[game_id], self.answered[game_id]
        async with await bot.connect(f"/ws/games/{game_id}") as socket:
            self._sockets[bot] = socket
            while True:
                async with asyncio.timeout(20):
                    message = await receive(socket)
                if message.get("error") == "unavailable":
                    raise Unavailable
                assert message.get("error") in (None, "stale"), message
                state = message.get("state", message)
                version = state["version"]
                assert version > max(answered, default=-1), "an answered move was lost"
                assert version <= len(sent), "a move was doubled"
                if version and version - 1 not in answered:
                    answered.add(version - 1)
                    self.moves += 1
                if (move := next_move(state)) is None:
                    return
                sent[version] = move
                await send_move(socket, state, move)


async def _retrying(action):
    while True:
        try:
            return await action()
        except OUTAGE:
            await asyncio.sleep(0.1)
