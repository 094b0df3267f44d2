"""One Redis primary: sends it batches of operations, and waits for its replica."""

import asyncio
import hashlib
import logging
import re
from collections import defaultdict
from importlib.resources import files
from time import monotonic
from typing import Any, NamedTuple

import orjson
from redis.asyncio import ConnectionPool
from redis.exceptions import (
    AskError,
    ClusterDownError,
    NoScriptError,
    RedisError,
    ResponseError,
    TryAgainError,
)

from games.live.on_redis.connecting import TIMEOUT_SECONDS, cause_of
from games.live.steady_clock import LONGEST_LEAD_MS, SteadyClock
from games.runtime.batcher import Batcher

logger = logging.getLogger(__name__)

_SCRIPT = files(__package__).joinpath("operations.lua").read_bytes()
_SCRIPT_HASH = hashlib.sha1(_SCRIPT, usedforsecurity=False).hexdigest()
_KEYS_OF_A_SHARD = ("clock", "agenda:deadlines", "agenda:results")
_WAIT_MS = 2000
_REPLICAS_CHECKED_SECONDS = 1
_SILENT_REPLICA_SECONDS = 5
_REPLICA_LAG = re.compile(rb"state=online,.*?lag=(\d+)")
# Redis gives these before it runs anything. MOVED is a kind of AskError.
_NOT_RUN = (AskError, ClusterDownError, NoScriptError, TryAgainError)


class Call(NamedTuple):
    prefix: str
    """What every key of the call's shard begins with."""
    keys: tuple[str, ...]
    request: bytes
    must_last: bool
    """Whether the answer must wait until a replica, if there is one, has the write too."""


class Failure(NamedTuple):
    cause: str
    can_be_resent: bool = False


class Node:
    """One connection is enough, because each round trip carries everything that was waiting."""

    def __init__(self, address: str, pool: ConnectionPool, clock: SteadyClock) -> None:
        self.address = address
        self.is_down = False
        self.may_fail_over = False
        """Whether its cluster could promote a replica. If so, writes wait even for a silent one."""
        self._connection = pool.make_connection()
        self._clock = clock
        self._knows_script = self._is_read_only = False
        self._replica_lags: list[int] = []
        self._replicas_due_at = 0.0
        self._last_probe: asyncio.Future[Any] | None = None
        self.submit = Batcher[Call, Any](self._send).submit
        """Gives the call's result, or a `Failure`."""

    def probe(self, prefix: str) -> None:
        """Sends a trial call that nobody waits for, to find out whether a down node is back."""
        if self._last_probe is None or self._last_probe.done():
            self._last_probe = self.submit(Call(prefix, (), b'["now"]', must_last=False))

    async def close(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _send(self, calls: list[Call]) -> list[Any]:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                replies = await self._exchange(calls)
        except (RedisError, OSError) as error:
            cause = cause_of(error)
            if not self.is_down:
                logger.warning("redis unavailable", extra={"node": self.address, "cause": cause})
            self.is_down, self._knows_script, self._replicas_due_at = True, False, 0
            await self.close()
            return [Failure(cause)] * len(calls)
        if self.is_down:
            logger.info("redis is back", extra={"node": self.address})
            self.is_down = False
        if self._is_read_only:  # Connecting afresh may find the new primary at this address.
            self._is_read_only = False
            await self.close()
        return replies

    async def _exchange(self, calls: list[Call]) -> list[Any]:
        shards: defaultdict[str, list[Call]] = defaultdict(list)
        for call in calls:
            shards[call.prefix].append(call)
        waits = any(call.must_last for call in calls) and await self._has_replica()
        commands = [self._command(prefix, batch) for prefix, batch in shards.items()]
        if waits:  # WAIT covers every write that this connection has made before it.
            commands.append(("WAIT", 1, _WAIT_MS))
        await self._connection.send_packed_command(self._connection.pack_commands(commands))
        results = {prefix: iter(await self._read(len(batch))) for prefix, batch in shards.items()}
        replies = [next(results[call.prefix]) for call in calls]
        if waits and not await self._connection.read_response():
            self._replicas_due_at = 0
            unconfirmed = Failure("its replica did not confirm a write")
            return [
                unconfirmed if call.must_last and not isinstance(reply, Failure) else reply
                for call, reply in zip(calls, replies, strict=True)
            ]
        return replies

    def _command(self, prefix: str, calls: list[Call]) -> tuple[object, ...]:
        keys = {*_KEYS_OF_A_SHARD}.union(*(call.keys for call in calls))
        # EVAL also loads the script, so the user needs no right to SCRIPT.
        script = ("EVALSHA", _SCRIPT_HASH) if self._knows_script else ("EVAL", _SCRIPT)
        self._knows_script = True
        requests = b"[%s]" % b",".join(call.request for call in calls)
        times = self._clock.at_least(), LONGEST_LEAD_MS
        return (*script, len(keys), *(prefix + key for key in keys), prefix, requests, *times)

    async def _read(self, count: int) -> list[Any]:
        try:
            text: bytes = await self._connection.read_response()
        except _NOT_RUN as error:
            self._knows_script &= not isinstance(error, NoScriptError)
            return [Failure(f"{type(error).__name__}: {error}", can_be_resent=True)] * count
        # Damaged bytes in one record must not spoil the others' replies.
        now, replies, errors = orjson.loads(text.decode(errors="replace"))
        self._clock.hear(now)
        for number, cause in errors.items():
            self._is_read_only |= "READONLY" in cause
            replies[int(number) - 1] = Failure(cause)
        return list(replies)

    async def _has_replica(self) -> bool:
        if monotonic() >= self._replicas_due_at:
            await self._connection.send_command("INFO", "replication")
            try:
                report = await self._connection.read_response()
            except ResponseError:
                if not self._replicas_due_at:
                    logger.warning("redis hides its replicas: without INFO, no move waits for one")
                report = b""
            self._replica_lags = [int(lag) for lag in _REPLICA_LAG.findall(report)]
            self._replicas_due_at = monotonic() + _REPLICAS_CHECKED_SECONDS
        return any(
            self.may_fail_over or lag < _SILENT_REPLICA_SECONDS for lag in self._replica_lags
        )
