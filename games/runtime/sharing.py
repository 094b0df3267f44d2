"""Shares something scarce between askers, so that one who asks for much delays only themselves."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from games.phrases import Phrase
from games.refusals import Reason, Refused
from games.runtime.worker import Part

T = TypeVar("T")

Asker = int | str
"""A player's id, or the network of a visitor who need not be a player."""


class Turns:
    """Askers take turns. Each queues behind themselves first, and only then behind the others."""

    def __init__(self, *, each: int = 1, in_all: int = 1) -> None:
        self._each = each
        self._own: WeakValueDictionary[Asker, asyncio.Semaphore] = WeakValueDictionary()
        self._shared = asyncio.Semaphore(in_all)
        self._wanted = 0
        self._unwanted = asyncio.Event()

    @asynccontextmanager
    async def take(self, asker: Asker) -> AsyncIterator[None]:
        own = self._own.setdefault(asker, asyncio.Semaphore(self._each))
        self._wanted += 1
        self._unwanted.clear()
        try:
            async with own, self._shared:
                yield
        finally:
            self._wanted -= 1
            if not self._wanted:
                self._unwanted.set()

    @asynccontextmanager
    async def take_spare(self) -> AsyncIterator[None]:
        """Waits until no asker has or wants a turn, and then takes one."""
        while True:
            async with self._shared:
                if not self._wanted:
                    yield
                    return
            await self._unwanted.wait()


class Places:
    """A cap on what one asker, and all of them together, may have under way."""

    def __init__(self, *, each: int, in_all: int, own_full: Phrase, all_full: Phrase) -> None:
        self.each, self.in_all = each, in_all
        self._own_full, self._all_full = own_full, all_full
        self._held: Counter[Asker] = Counter()

    @contextmanager
    def hold(self, asker: Asker) -> Iterator[None]:
        if self._held[asker] >= self.each:
            raise Refused(Reason.BUSY, self._own_full)
        if self._held.total() >= self.in_all:
            raise Refused(Reason.BUSY, self._all_full)
        self._held[asker] += 1
        try:
            yield
        finally:
            self._held[asker] -= 1
            if not self._held[asker]:
                del self._held[asker]


thread_turns = Part(Turns)
"""For long work in threads. Each busy thread makes the event loop wait longer for the GIL."""


async def aside(asker: Asker, work: Callable[[], T]) -> T:
    """Does `work` off the event loop, in the asker's turn."""
    async with thread_turns().take(asker):
        return await asyncio.to_thread(work)
