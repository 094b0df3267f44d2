"""Tells listeners on every worker that a topic has changed.

A broadcast is only a hint to read again, and may be lost, so listeners also read now and then.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.conf import settings

from games.live.current import redis_store
from games.live.on_redis.relay import Relay
from games.runtime.tasks import spawn
from games.runtime.worker import Part

_GATHER_SECONDS = 0.025


class Broadcasts:
    """A worker has one subscription for a topic, however many sockets it serves."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[Callable[[], None]]] = defaultdict(set)
        self._relay = Relay(redis_store()) if settings.REDIS_URL else None
        self._unsent: set[str] = set()
        self._is_sending = False

    @contextmanager
    def listen(self, *topics: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        for topic in topics:
            self.add_listener(topic, changed.set)
        try:
            yield changed
        finally:
            for topic in topics:
                self.remove_listener(topic, changed.set)

    def add_listener(self, topic: str, listener: Callable[[], None]) -> None:
        """Takes a kilobyte less than `listen`, for a listener that never waits."""
        if self._relay and topic not in self._listeners:
            self._relay.want(topic)
        self._listeners[topic].add(listener)

    def remove_listener(self, topic: str, listener: Callable[[], None]) -> None:
        self._listeners[topic].remove(listener)
        if not self._listeners[topic]:
            del self._listeners[topic]

    def announce(self, topic: str) -> None:
        self.announce_here(topic)
        if self._relay:
            self._unsent.add(topic)
            if not self._is_sending:
                self._is_sending = True
                spawn(self._send())

    def announce_here(self, topic: str) -> None:
        """Tells only this worker's listeners."""
        for listener in self._listeners.get(topic, ()):
            listener()

    async def relay(self) -> None:
        """Passes on what other workers announce, until cancelled."""
        if self._relay:
            await self._relay.receive(self._listeners, self.announce_here)

    async def _send(self) -> None:
        try:
            while self._relay and self._unsent:
                topics, self._unsent = self._unsent, set()
                await self._relay.send(topics)
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._is_sending = False


broadcasts = Part(Broadcasts)
