"""Tells listeners on every worker that a topic has changed.

A broadcast is only a hint to read again, and may be lost, so listeners also read now and then.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from channels.layers import get_channel_layer
from redis.exceptions import RedisError

from games.runtime.tasks import spawn
from games.runtime.worker import Part

_GROUP = "changes"
_GATHER_SECONDS = 0.025
_RETRY_SECONDS = 1


class Broadcasts:
    """A worker has one channel on the layer, however many sockets it serves."""

    def __init__(self) -> None:
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._layer = get_channel_layer()
        self._channel: str | None = None
        self._unsent: set[str] = set()
        self._is_sending = False

    @contextmanager
    def listen(self, *topics: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        for topic in topics:
            self._listeners[topic].add(changed)
        try:
            yield changed
        finally:
            for topic in topics:
                self._listeners[topic].remove(changed)
                if not self._listeners[topic]:
                    del self._listeners[topic]

    def announce(self, topic: str) -> None:
        self.announce_here(topic)
        if self._layer:
            self._unsent.add(topic)
            if not self._is_sending:
                self._is_sending = True
                spawn(self._send())

    def announce_here(self, topic: str) -> None:
        for changed in self._listeners.get(topic, ()):
            changed.set()

    async def relay(self) -> None:
        """Passes on what other workers announce, until cancelled."""
        while layer := self._layer:
            try:
                self._channel = self._channel or await layer.new_channel()
                await layer.group_add(_GROUP, self._channel)
                while True:
                    message = await layer.receive(self._channel)
                    if message["sender"] != self._channel:
                        for topic in message["topics"]:
                            self.announce_here(topic)
            except (RedisError, OSError):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _send(self) -> None:
        try:
            while self._layer and self._unsent:
                message = {"type": "changed", "sender": self._channel, "topics": [*self._unsent]}
                self._unsent.clear()
                with suppress(RedisError, OSError):
                    await self._layer.group_send(_GROUP, message)
                await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._is_sending = False


broadcasts = Part(Broadcasts)
