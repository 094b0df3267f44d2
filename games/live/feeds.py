"""One reader for each watched thing in a worker, however many sockets watch it."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

from games.live.broadcasts import broadcasts
from games.runtime.tasks import spawn, wait_for
from games.runtime.worker import Part

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Source(Protocol[T_co]):
    @property
    def topics(self) -> tuple[str, ...]:
        """The broadcasts that hint at a change."""

    @property
    def gap_seconds(self) -> float:
        """Changes within this time are shown as one."""

    async def read(self) -> tuple[T_co, float]:
        """The thing as it is, and the seconds after which to read it again without a hint."""


class Feed(Generic[T]):
    """Keeps only the latest value, so a slow viewer skips some and holds nobody up."""

    def __init__(self, source: Source[T]) -> None:
        self.viewers = 0
        self.failure: Exception | None = None
        self._latest: T | None = None
        self._updated = asyncio.Event()
        self._changed = asyncio.Event()
        self._readings_begun = self._readings_done = 0
        self._reader = spawn(self._read(source))

    async def fresh(self) -> T:
        """A value read after this call began, so that it is not older than the viewer's page."""
        wanted = self._readings_begun + 1
        self._changed.set()
        while self._latest is None or self._readings_done < wanted:
            await self._wait()
        return self._latest

    async def after(self, seen: T | None) -> T:
        """The first value that is not the one already seen."""
        while self._latest is None or self._latest is seen:
            await self._wait()
        return self._latest

    def close(self) -> None:
        self._reader.cancel()
        # The task and the failure hold tracebacks that refer to this feed. Those cycles would keep
        # a whole race in memory until the next full garbage collection.
        del self._reader
        self.failure = None

    async def _read(self, source: Source[T]) -> None:
        try:
            with broadcasts().listen(*source.topics) as self._changed:
                while True:
                    self._readings_begun += 1
                    value, seconds = await source.read()
                    self._readings_done += 1
                    if value != self._latest:
                        self._latest = value
                    self._wake_viewers()
                    gap = min(source.gap_seconds, seconds)
                    await asyncio.sleep(gap)
                    await wait_for(self._changed, seconds - gap)
        except Exception as error:
            self.failure = error
            self._wake_viewers()

    async def _wait(self) -> None:
        if self.failure:
            raise self.failure
        await self._updated.wait()

    def _wake_viewers(self) -> None:
        self._updated.set()
        self._updated.clear()


_feeds: Part[dict[Hashable, Feed[Any]]] = Part(dict)


@contextmanager
def watch(key: Hashable, make_source: Callable[[], Source[T]]) -> Iterator[Feed[T]]:
    feeds = _feeds()
    if key not in feeds or feeds[key].failure:
        feeds[key] = Feed(make_source())
    feed = feeds[key]
    feed.viewers += 1
    try:
        yield feed
    finally:
        feed.viewers -= 1
        if not feed.viewers:
            feed.close()
            if feeds.get(key) is feed:
                del feeds[key]
