"""The live store's operations, each sent to its shard. `operations.lua` is their other half."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Awaitable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from games.live.on_redis.node import Call
from games.live.on_redis.router import Router
from games.live.on_redis.sweep import Sweep
from games.live.shards import shard_of
from games.live.store import Agenda, Append, Entry, StoreUnavailable, Tail

_MUST_LAST = frozenset({"create", "amend", "append"})


class RedisStore:
    def __init__(self, url: str, memory: Path | None = None) -> None:
        """`memory` is a file in which to remember a cluster's other nodes."""
        self.url, self.router = url, Router(url, memory)
        self._sweeps = {agenda: Sweep() for agenda in Agenda}

    async def now(self) -> int:
        return int(await self._call_any("now"))

    async def is_sound(self) -> bool:
        prefixes = await self.router.one_prefix_each()
        answers = await self._call_those_up(prefixes, "has_room")
        return len(answers) == len(prefixes) and all(answers.values())

    async def create(self, key: str, header: str, due: int, entries: Sequence[Entry] = ()) -> bool:
        stamped = [f"{at} {text}" for at, text in entries]
        return bool(await self._call_on(Agenda.DEADLINES, key, "create", key, header, due, stamped))

    async def header(self, key: str) -> str | None:
        header: str | None = await self._call_on(None, key, "header", key)
        return header

    async def amend(self, key: str, old_header: str, header: str, due: int) -> bool:
        request = "amend", key, old_header, header, due
        return bool(await self._call_on(Agenda.DEADLINES, key, *request))

    async def read(self, since: Mapping[str, int]) -> tuple[int, dict[str, Tail]]:
        shards: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for key, version in since.items():
            shards[await self._prefix_of(key)][key] = version
        if not shards:
            return await self.now(), {}
        calls = [self._call(each, _records(*keys), "read", keys) for each, keys in shards.items()]
        replies = [await calls[0]] if len(calls) == 1 else await asyncio.gather(*calls)
        return max(now for now, _ in replies), {
            key: Tail(version, header, [_entry(stamped) for stamped in entries])
            for _, tails in replies
            for key, (version, header, entries) in dict(tails).items()
        }

    def append(self, append: Append) -> Awaitable[int | None]:
        listed_on = Agenda.RESULTS if append.is_ending else Agenda.DEADLINES if append.due else None
        return self._call_on(listed_on, append.key, "append", *append)

    async def delete(self, key: str, version: int | None = None) -> None:
        await self._call_on(None, key, "delete", key, version)

    async def rename(self, key: str, new_key: str, due: int) -> bool:
        prefix, keys = await self._prefix_of(key), _records(key, new_key)
        return bool(await self._call(prefix, keys, "rename", key, new_key, due))

    async def claim(self, agenda: Agenda, limit: int, lease_ms: int) -> list[str]:
        prefixes = await self.router.prefixes()
        is_cluster = len(prefixes) > 1
        shares = await self._claims_by_shard(agenda, limit) if is_cluster else {prefixes[0]: limit}
        claims = (self._call(each, (), "claim", agenda, n, lease_ms) for each, n in shares.items())
        return [key for keys in await asyncio.gather(*claims) for key in keys]

    async def schedule(
        self, agenda: Agenda, key: str, due: int | None, version: int | None = None
    ) -> None:
        listed_on = None if due is None else agenda
        await self._call_on(listed_on, key, "schedule", agenda, key, due, version)

    async def scheduled(self, agenda: Agenda) -> list[str]:
        return [key for keys in await self._call_all("scheduled", agenda) for key in keys]

    async def count(self, agenda: Agenda) -> int:
        return sum(await self._call_all("count", agenda))

    async def hold(self, key: str, members: Sequence[str], ms: int, limit: int = 0) -> bool:
        prefix = await self._prefix_of(key)
        return bool(await self._call(prefix, (f"held:{key}",), "hold", key, members, ms, limit))

    async def holders(self, key: str) -> set[str]:
        return set(await self._call(await self._prefix_of(key), (f"held:{key}",), "holders", key))

    async def publish(self, channels: Sequence[str], message: str) -> None:
        await self._call_any("publish", channels, message)

    async def close(self) -> None:
        await self.router.close()

    async def _claims_by_shard(self, agenda: Agenda, limit: int) -> Counter[str]:
        """How many to claim from each shard, so as to take those that are longest due."""
        sweep = self._sweeps[agenda]
        prefixes = sweep.take(await self.router.prefixes())
        found = await self._call_those_up(prefixes, "due", agenda, limit)
        due = sorted((float(at), each) for each, pairs in found.items() for at in [*pairs][1::2])
        for _, prefix in due:
            sweep.bring_forward(prefix)
        return Counter(prefix for _, prefix in due[:limit])

    async def _prefix_of(self, key: str) -> str:
        prefixes = self.router.known_prefixes or await self.router.prefixes()
        return prefixes[shard_of(key) % len(prefixes)] if len(prefixes) > 1 else prefixes[0]

    async def _call_on(self, listed_on: Agenda | None, key: str, name: str, *values: object) -> Any:
        """Runs an operation on one record. `listed_on` is the agenda that the record may join."""
        prefix = await self._prefix_of(key)
        reply = await self._call(prefix, (f"record:{key}",), name, *values)
        if listed_on:
            self._sweeps[listed_on].bring_forward(prefix)
        return reply

    async def _call_any(self, name: str, *values: object) -> Any:
        *others, last = await self.router.one_prefix_each()
        for prefix in others:
            with suppress(StoreUnavailable):
                return await self._call(prefix, (), name, *values)
        return await self._call(last, (), name, *values)

    async def _call_all(self, name: str, *values: object) -> list[Any]:
        prefixes = await self.router.prefixes()
        return await asyncio.gather(*(self._call(each, (), name, *values) for each in prefixes))

    async def _call_those_up(
        self, prefixes: Sequence[str], name: str, *values: object
    ) -> dict[str, Any]:
        """The answers of the shards that gave one. It fails only if all that are asked do."""
        prefixes = self.router.those_up(prefixes)
        calls = (self._call(prefix, (), name, *values) for prefix in prefixes)
        replies = await asyncio.gather(*calls, return_exceptions=True)
        answers = {
            prefix: reply
            for prefix, reply in zip(prefixes, replies, strict=True)
            if not isinstance(reply, BaseException)
        }
        if replies and not answers:
            raise replies[0]
        return answers

    def _call(self, prefix: str, keys: Iterable[str], name: str, *values: object) -> Awaitable[Any]:
        # Encoding here, and not in the batch, lets a request that cannot be encoded fail alone.
        request = orjson.dumps((name, *values))
        return self.router.call(Call(prefix, (*keys,), request, name in _MUST_LAST))


def _records(*keys: str) -> list[str]:
    return [f"record:{key}" for key in keys]


def _entry(stamped: str) -> Entry:
    at, _, text = stamped.partition(" ")
    # An entry with no stamp is no move either, so its reader sets the record aside.
    return Entry(int(at), text) if at.isdecimal() else Entry(0, "?")
