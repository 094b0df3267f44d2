"""Finds out whether a URL names one Redis or a cluster, and which primary has each shard."""

import asyncio
import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import RedisError, ResponseError

from games.formats import read_json, write_json
from games.live.on_redis.connecting import TIMEOUT_SECONDS, address_of, pool_for
from games.live.shards import SHARDS

_HEAD_START_SECONDS = 0.2


class Primary(NamedTuple):
    address: str
    replicas: tuple[str, ...] = ()
    """Those that the cluster has not given up on."""


Topology = dict[str, Primary | None]
"""Each shard's primary, by its key prefix and in shard order. A single Redis has one prefix."""


@cache
def cluster_prefixes() -> tuple[str, ...]:
    """Each shard's key prefix in a cluster. This is part of the stored format.

    The slots are cut into equal ranges, and a shard's hash tag is the first number in its range.
    """
    found: dict[int, str] = {}
    for number in count():
        prefix = f"pyramid:{{{number}}}:"
        found.setdefault(key_slot(prefix.encode()) * SHARDS // REDIS_CLUSTER_HASH_SLOTS, prefix)
        if len(found) == SHARDS:
            break
    return tuple(found[shard] for shard in range(SHARDS))


class Surveyor:
    """Remembers a cluster's nodes in a file, so that a worker can start while the URL's is down."""

    def __init__(self, url: str, memory: Path | None) -> None:
        self._url, self._named, self._memory = url, address_of(url), memory
        self._others = self._recall()
        self._has_surveyed = False

    async def survey(self) -> Topology:
        """The topology from the first node to answer. Each is asked a moment after the last."""
        addresses = [self._named, *self._others]
        if self._has_surveyed:  # Any one node may be cut off from the rest, and out of date.
            random.shuffle(addresses)
        asking = [asyncio.create_task(self._ask(*each)) for each in enumerate(addresses)]
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                for answer in asyncio.as_completed(asking):
                    with suppress(RedisError, OSError):
                        return self._remember(await answer)
            return await asking[0]
        finally:
            for task in asking:
                task.cancel()
            await asyncio.gather(*asking, return_exceptions=True)

    async def _ask(self, turn: int, address: str) -> Topology:
        await asyncio.sleep(turn * _HEAD_START_SECONDS)
        connection = pool_for(self._url, address).make_connection()
        try:
            await connection.connect()
            await connection.send_command("CLUSTER", "SLOTS")
            try:
                return _read_slots(await connection.read_response(), address)
            except ResponseError as error:  # Not a cluster, or not one that this user may see.
                if self._has_surveyed or address != self._named or str(error).startswith("BUSY"):
                    raise
                return {"pyramid:": Primary(address)}
        finally:
            await connection.disconnect(nowait=True)

    def _recall(self) -> list[str]:
        if self._memory:
            with suppress(OSError, orjson.JSONDecodeError):
                known = read_json(self._memory.read_text())
                return list(known["others"]) if known["named"] == self._named else []
        return []

    def _remember(self, topology: Topology) -> Topology:
        # A node that is still joining may not know every other yet, so forget none on its word.
        kept = () if all(topology.values()) else self._others
        others = sorted({*addresses_in(topology), *kept} - {self._named})
        if others != self._others and self._memory:
            with suppress(OSError):
                self._memory.write_text(write_json({"named": self._named, "others": others}))
        self._others, self._has_surveyed = others, True
        return topology


def addresses_in(topology: Topology) -> set[str]:
    primaries = set(filter(None, topology.values()))
    return {address for each in primaries for address in (each.address, *each.replicas)}


def _read_slots(ranges: Sequence[Any], asked: str) -> Topology:
    def address(node: Sequence[Any]) -> str:
        host = (node[0] or b"").decode()  # Empty means the host that was asked.
        host = f"[{host}]" if ":" in host else host or asked.rpartition(":")[0] or asked
        return f"{host}:{node[1]}"

    def primary_of(slot: int) -> Primary | None:
        for first, last, primary, *replicas in ranges:
            if first <= slot <= last:
                return Primary(address(primary), tuple(map(address, replicas)))
        return None

    if not ranges:  # It has been removed from its cluster, or has come back with an empty disk.
        raise RedisError(f"{asked} is in no cluster that has slots")
    return {prefix: primary_of(key_slot(prefix.encode())) for prefix in cluster_prefixes()}
