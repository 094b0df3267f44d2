"""The Worker: the one owner of everything that a process keeps between requests.

That is the live store, broadcasts, feeds, presence, the shelf, the SQL and solver pools, the caches
and the background tasks. Most of them belong to higher layers, so each is declared there as a
`Part`. The worker makes a part when it is first asked for, and closes it when it stops.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import AsyncExitStack
from contextvars import Context
from typing import Any, ClassVar, Generic, Self, TypeVar

T = TypeVar("T")

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1

Duty = Callable[[], Coroutine[Any, Any, None]]
"""Background work that runs from `start()` to `stop()`."""


class Worker:
    _running: ClassVar["Worker | None"] = None

    def __init__(self, duties: Iterable[Duty] = ()) -> None:
        self._duties = tuple(duties)
        self._parts: dict[Part[Any], Any] = {}
        self._tasks: set[asyncio.Task[Any]] = set()
        self._closers = AsyncExitStack()

    @classmethod
    def current(cls) -> "Worker":
        assert cls._running, "no Worker has been started"
        return cls._running

    def start(self) -> None:
        """Call it on the event loop. It does nothing if this worker is running already."""
        if Worker._running is self:
            return
        assert Worker._running is None, "a process has one Worker at a time"
        Worker._running = self
        for duty in self._duties:
            self.spawn(_restarting(duty))

    async def stop(self) -> None:
        """Cancels every task, then closes the parts, the last made first."""
        try:
            while tasks := list(self._tasks):  # A task may start another as it ends.
                for task in tasks:
                    task.cancel()
                await asyncio.gather(*tasks, return_exceptions=True)
                self._tasks.difference_update(tasks)
            await self._closers.aclose()
        finally:
            self._parts.clear()
            Worker._running = None

    def part(self, part: "Part[T]") -> T:
        if part not in self._parts:
            self._parts[part] = part.make()
            if part.close:
                self._closers.push_async_callback(part.close, self._parts[part])
        made: T = self._parts[part]
        return made

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def __aenter__(self) -> Self:
        self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop()


async def _restarting(duty: Duty) -> None:
    while True:
        try:
            return await duty()
        except Exception:
            logger.exception("background work failed, and will start again")
            await asyncio.sleep(RESTART_SECONDS)


class Part(Generic[T]):
    """Something that each worker has one of. Calling it gives the running worker's."""

    def __init__(
        self, make: Callable[[], T], close: Callable[[T], Awaitable[None]] | None = None
    ) -> None:
        self.make = make
        self.close = close

    def __call__(self) -> T:
        return Worker.current().part(self)
