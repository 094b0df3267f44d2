"""Takes each call to the primary that has its shard, through failovers and resharding.

redis-py's cluster client cannot do this for us: WAIT must follow the writes on their connection.
"""

import asyncio
import logging
import random
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Any

from cachetools import TTLCache
from redis.exceptions import RedisError

from games.live.on_redis.connecting import TIMEOUT_SECONDS, address_of, cause_of, pool_for
from games.live.on_redis.node import Call, Failure, Node
from games.live.on_redis.topology import Surveyor, Topology, addresses_in
from games.live.steady_clock import SteadyClock
from games.live.store import StoreFull, StoreUnavailable
from games.runtime.batcher import Batcher
from games.runtime.tasks import spawn

logger = logging.getLogger(__name__)

_RESEND_SECONDS = 0.05
_SURVEY_GAP_SECONDS = 0.25
_SURVEY_EVERY_SECONDS = 10
_REPEAT_WARNING_SECONDS = 60


class Router:
    def __init__(self, url: str, memory: Path | None) -> None:
        self._url = url
        self._surveyor = Surveyor(url, memory)
        self._clock = SteadyClock()
        self._topology: Topology = {}
        self.known_prefixes: tuple[str, ...] = ()
        self._nodes: dict[str, Node] = {}
        self._node_of: dict[str, Node] = {}
        self._surveys: Batcher[None, Failure | None] = Batcher(self._survey)
        self._surveyed_at = 0.0
        self._warned: TTLCache[str, None] = TTLCache(100, _REPEAT_WARNING_SECONDS)

    async def prefixes(self) -> tuple[str, ...]:
        if not self.known_prefixes and (failure := await self._surveys.submit(None)):
            raise self._unavailable(address_of(self._url), failure)
        return self.known_prefixes

    async def one_prefix_each(self) -> list[str]:
        """A shard of each primary, in random order but with those that are down last."""
        await self.prefixes()
        shards = {self._node_of.get(prefix): prefix for prefix in self.known_prefixes}
        order = sorted(shards, key=lambda node: (not node or node.is_down, random.random()))
        return [shards[node] for node in order]

    def those_up(self, prefixes: Sequence[str]) -> Sequence[str]:
        """The prefixes whose primary is answering, or all of them if no primary is.

        Each primary that is left out is probed, so that its return is noticed.
        """
        if all(node.is_down for node in self._nodes.values()):
            return prefixes
        up = []
        for prefix in prefixes:
            node = self._node_of.get(prefix)
            if node and not node.is_down:
                up.append(prefix)
                continue
            self._survey_if_older_than(_SURVEY_GAP_SECONDS)
            if node:
                node.probe(prefix)
        return up

    def address_for(self, prefix: str) -> str:
        return self._node_of[prefix].address

    async def addresses(self) -> list[str]:
        await self.prefixes()
        return sorted(addresses_in(self._topology))

    async def call(self, call: Call) -> Any:
        began = monotonic()
        self._survey_if_older_than(_SURVEY_EVERY_SECONDS)
        while True:
            node = self._node_of.get(call.prefix)
            reply = await node.submit(call) if node else Failure("a slot has no primary", True)
            if not isinstance(reply, Failure):
                return reply
            self._survey_if_older_than(_SURVEY_GAP_SECONDS)
            if node and node.is_down:  # The node has logged the cause already.
                raise StoreUnavailable(reply.cause)
            if not reply.can_be_resent or monotonic() - began > TIMEOUT_SECONDS:
                raise self._unavailable(node.address if node else "", reply)
            await asyncio.sleep(_RESEND_SECONDS)

    async def close(self) -> None:
        for node in self._nodes.values():
            await node.close()

    def _unavailable(self, address: str, failure: Failure) -> StoreUnavailable:
        kind = failure.cause.partition(" ")[0]
        if kind not in self._warned:
            self._warned[kind] = None
            logger.warning("redis refused", extra={"node": address, "cause": failure.cause})
        return (StoreFull if "OOM " in failure.cause else StoreUnavailable)(failure.cause)

    def _survey_if_older_than(self, seconds: float) -> None:
        if len(self.known_prefixes) > 1 and monotonic() - self._surveyed_at > seconds:
            self._surveyed_at = monotonic()
            self._surveys.submit(None)

    async def _survey(self, askers: list[None]) -> list[Failure | None]:
        # A single Redis is surveyed only once. These askers came while that was under way.
        if len(self.known_prefixes) == 1:
            return [None] * len(askers)
        try:
            topology = await self._surveyor.survey()
        except (RedisError, OSError) as error:
            return [Failure(cause_of(error))] * len(askers)
        self._topology, self.known_prefixes, self._surveyed_at = topology, (*topology,), monotonic()
        self._node_of = {}
        for prefix, primary in topology.items():
            if primary:
                node = self._node_of[prefix] = self._node_at(primary.address)
                node.may_fail_over = bool(primary.replicas)
        for address in self._nodes.keys() - {node.address for node in self._node_of.values()}:
            spawn(self._retire(self._nodes.pop(address)))
        return [None] * len(askers)

    def _node_at(self, address: str) -> Node:
        if address not in self._nodes:
            self._nodes[address] = Node(address, pool_for(self._url, address), self._clock)
        return self._nodes[address]

    async def _retire(self, node: Node) -> None:
        try:
            await asyncio.sleep(2 * TIMEOUT_SECONDS)  # Lets the calls under way on it finish.
        finally:
            await node.close()
