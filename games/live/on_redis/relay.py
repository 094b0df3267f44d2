"""Carries broadcasts between workers, on a Redis channel for each topic.

So a worker hears only of what its own sockets watch. In a cluster, any node can serve it.
"""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from random import choice
from urllib.parse import urlsplit

from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from games.live.on_redis.connecting import TIMEOUT_SECONDS, pool_for
from games.live.on_redis.store import RedisStore
from games.live.store import StoreUnavailable

_PING_SECONDS = 2
_RETRY_SECONDS = 0.5


def channel_prefix(url: str) -> str:
    """Pub/sub ignores the database number, so two sites' messages would mix without it."""
    return f"pyramid:{urlsplit(url).path.strip('/') or 0}:"


class Relay:
    def __init__(self, store: RedisStore) -> None:
        self._changed_topics: set[str] = set()
        self._has_changes = asyncio.Event()
        self._store, self._prefix = store, channel_prefix(store.url)
        self._sender = secrets.token_hex(4)

    def reconsider(self, topic: str) -> None:
        """Call it when a topic gains its first listener or loses its last."""
        self._changed_topics.add(topic)
        self._has_changes.set()

    async def send(self, topics: Iterable[str]) -> None:
        with suppress(StoreUnavailable):
            await self._store.publish([self._prefix + topic for topic in topics], self._sender)

    async def receive(self, topics: Collection[str], deliver: Callable[[str], None]) -> None:
        """Until cancelled. `topics` is those that have listeners, and changes meanwhile."""
        while True:
            try:
                await self._receive_from_any_node(topics, deliver)
            except* (RedisError, OSError, StoreUnavailable):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _receive_from_any_node(
        self, topics: Collection[str], deliver: Callable[[str], None]
    ) -> None:
        address = choice(await self._store.router.addresses())
        async with PubSub(pool_for(self._store.url, address)) as channels:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await channels.subscribe(self._prefix)  # So that it is never without a channel.
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_subscribed(channels, topics))
                tasks.create_task(self._keep_pinging(channels, address))
                while True:
                    async with asyncio.timeout(_PING_SECONDS + TIMEOUT_SECONDS):
                        message = await channels.get_message(timeout=None)
                    is_news = message and message["type"] == "message"
                    if is_news and message["data"] != self._sender.encode():
                        deliver(message["channel"].decode().removeprefix(self._prefix))

    async def _keep_subscribed(self, channels: PubSub, topics: Collection[str]) -> None:
        self._changed_topics = set(topics)
        while True:
            changed, self._changed_topics = self._changed_topics, set()
            if new := [self._prefix + topic for topic in changed if topic in topics]:
                await channels.subscribe(*new)
            if old := [self._prefix + topic for topic in changed if topic not in topics]:
                await channels.unsubscribe(*old)
            await self._has_changes.wait()
            self._has_changes.clear()

    async def _keep_pinging(self, channels: PubSub, address: str) -> None:
        while address in await self._store.router.addresses():
            await asyncio.sleep(_PING_SECONDS)
            await channels.ping()
        raise StoreUnavailable(f"{address} has left the cluster, and would pass on nothing")
