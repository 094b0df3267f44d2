"""The live store on Redis, shared by any number of workers. `operations.lua` is its other half."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping, Sequence
from importlib.resources import files
from typing import Any

import orjson
from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from games.live.batcher import Batcher
from games.live.store import Agenda, Append, Entry, StoreUnavailable, Tail

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 3

_SCRIPT = files(__package__).joinpath("operations.lua").read_text()


class RedisStore:
    """One connection is enough, because each round trip carries everything that was waiting."""

    def __init__(self, url: str) -> None:
        # No retries: a call that failed may have run, and only its caller knows what to do then.
        pool = ConnectionPool.from_url(url, retry=Retry(NoBackoff(), 0), socket_timeout=None)
        self._connection = pool.make_connection()
        self._script_hash: str | None = None
        self._is_down = False
        self._batcher: Batcher[bytes, Any] = Batcher(self._send)

    async def now(self) -> int:
        return int(await self._call("now"))

    async def create(self, key: str, header: str, due: int, entries: Sequence[Entry] = ()) -> bool:
        stamped = [f"{at} {text}" for at, text in entries]
        return bool(await self._call("create", key, header, due, stamped))

    async def header(self, key: str) -> str | None:
        header: str | None = await self._call("header", key)
        return header

    async def amend(self, key: str, old_header: str, header: str, due: int) -> bool:
        return bool(await self._call("amend", key, old_header, header, due))

    async def read(self, since: Mapping[str, int]) -> tuple[int, dict[str, Tail]]:
        now, tails = await self._call("read", since)
        return now, {
            key: Tail(version, header, [_entry(stamped) for stamped in entries])
            for key, (version, header, entries) in dict(tails).items()
        }

    def append(self, append: Append) -> Awaitable[int | None]:
        return self._call("append", *append)

    async def delete(self, key: str, version: int | None = None) -> None:
        await self._call("delete", key, version)

    async def claim(self, agenda: Agenda, limit: int, lease_ms: int) -> list[str]:
        return list(await self._call("claim", agenda, limit, lease_ms))

    async def schedule(
        self, agenda: Agenda, key: str, due: int | None, version: int | None = None
    ) -> None:
        await self._call("schedule", agenda, key, due, version)

    async def scheduled(self, agenda: Agenda) -> list[str]:
        return list(await self._call("scheduled", agenda))

    async def count(self, agenda: Agenda) -> int:
        return int(await self._call("count", agenda))

    async def hold(self, key: str, members: Sequence[str], ms: int, limit: int = 0) -> bool:
        return bool(await self._call("hold", key, members, ms, limit))

    async def holders(self, key: str) -> set[str]:
        return set(await self._call("holders", key))

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    def _call(self, *request: object) -> Awaitable[Any]:
        # Encoded here, so that a request that cannot be fails alone and not its whole batch.
        return self._batcher.submit(orjson.dumps(request))

    async def _send(self, requests: list[bytes]) -> list[Any]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                replies: list[Any] = orjson.loads(
                    await self._evaluate(b"[%s]" % b",".join(requests))
                )
        except (RedisError, OSError) as error:
            if not self._is_down:
                logger.warning("redis unavailable", extra={"cause": repr(error)})
            self._is_down = True
            await self._connection.disconnect(nowait=True)
            raise StoreUnavailable from error
        if self._is_down:
            logger.info("redis is back")
            self._is_down = False
        return replies

    async def _evaluate(self, requests: bytes) -> bytes:
        if self._script_hash is None:
            self._script_hash = (await self._command("SCRIPT", "LOAD", _SCRIPT)).decode()
        try:
            return await self._command("EVALSHA", self._script_hash, 0, requests)
        except NoScriptError:  # A restart forgets scripts.
            return await self._command("EVAL", _SCRIPT, 0, requests)

    async def _command(self, *words: object) -> bytes:
        await self._connection.send_command(*words)
        reply: bytes = await self._connection.read_response()
        return reply


def _entry(stamped: str) -> Entry:
    at, _, text = stamped.partition(" ")
    return Entry(int(at), text)
