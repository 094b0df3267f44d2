"""Carries broadcasts between workers, on a Redis channel for each topic.

A worker subscribes only to the topics that its own sockets watch. In a cluster it can do so on any
node, because Redis passes each message to them all.
"""

import asyncio
import secrets
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from random import choice
from time import monotonic
from urllib.parse import urlsplit

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError

from games.live.on_redis.connecting import TIMEOUT_SECONDS, pool_for
from games.live.on_redis.store import RedisStore
from games.live.store import StoreUnavailable
from games.runtime.tasks import wait_for

_PING_SECONDS = 2
_RETRY_SECONDS = 0.5


def channel_prefix(url: str) -> str:
    """Pub/sub ignores the database number, so two sites' messages would mix without it."""
    return f"pyramid:{urlsplit(url).path.strip('/') or 0}:"


class Relay:
    def __init__(self, store: RedisStore) -> None:
        self._wanted: set[str] = set()
        self._subscribed: set[str] = set()
        self._is_wanting = asyncio.Event()
        self._store, self._prefix = store, channel_prefix(store.url)
        self._sender = secrets.token_hex(4)

    def want(self, topic: str) -> None:
        """Call it when a topic gains its first listener."""
        if topic not in self._subscribed:
            self._wanted.add(topic)
            self._is_wanting.set()

    async def send(self, topics: Iterable[str]) -> None:
        with suppress(StoreUnavailable):
            await self._store.publish([self._prefix + topic for topic in topics], self._sender)

    async def receive(self, topics: Collection[str], deliver: Callable[[str], None]) -> None:
        """Delivers other workers' announcements until cancelled.

        `topics` is a live view of those that have listeners here, so it changes as this runs.
        """
        while True:
            try:
                await self._receive_from_any_node(topics, deliver)
            except* (RedisError, OSError, StoreUnavailable):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _receive_from_any_node(
        self, topics: Collection[str], deliver: Callable[[str], None]
    ) -> None:
        address = choice(await self._store.router.addresses())
        # Not redis-py's PubSub, whose reader and writer would both reconnect it, and collide.
        connection = pool_for(self._store.url, address).make_connection()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await connection.connect()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_subscribed(connection, address, topics))
                while True:
                    async with asyncio.timeout(_PING_SECONDS + TIMEOUT_SECONDS):
                        reply = await connection.read_response(push_request=True)
                    match reply:
                        case [b"message", channel, sender] if sender != self._sender.encode():
                            deliver(channel.decode().removeprefix(self._prefix))
        finally:
            await connection.disconnect(nowait=True)

    async def _keep_subscribed(
        self, connection: AbstractConnection, address: str, topics: Collection[str]
    ) -> None:
        """Keeps the subscriptions in step with `topics`, and pings the node.

        Raises if the node leaves its cluster, because it would then pass nothing on.
        """
        send = partial(connection.send_command, check_health=False)
        # A connection with no channel would leave pub/sub mode, so it always keeps this one.
        await send("SUBSCRIBE", self._prefix)
        self._wanted, self._subscribed, tidy_at = set(topics), set(), 0.0
        while address in await self._store.router.addresses() and connection.is_connected:
            if new := self._wanted:
                self._wanted = set()
                self._subscribed |= new
                await send("SUBSCRIBE", *(self._prefix + topic for topic in new))
            # Unused topics are dropped only now and then, as a player's next game wants them again.
            if monotonic() >= tidy_at:
                tidy_at = monotonic() + _PING_SECONDS
                if old := self._subscribed.difference(topics):
                    self._subscribed -= old
                    await send("UNSUBSCRIBE", *(self._prefix + topic for topic in old))
                await send("PING")
            await wait_for(self._is_wanting, tidy_at - monotonic())
        raise StoreUnavailable(f"{address} is gone")
