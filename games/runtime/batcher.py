"""Gathers the requests that arrive while the last are in hand, and sends them as one."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from games.runtime.tasks import spawn

Request = TypeVar("Request")
Reply = TypeVar("Reply")

_LARGEST_BATCH = 500
_GATHER_SECONDS = 0.002


class Batcher(Generic[Request, Reply]):
    """One batch is in flight at a time, so a busy worker shares each round trip and each fsync."""

    def __init__(self, send: Callable[[list[Request]], Awaitable[Sequence[Reply]]]) -> None:
        self._send = send
        self._loop = asyncio.get_running_loop()
        self._waiting: list[tuple[Request, asyncio.Future[Reply]]] = []
        self._is_sending = False

    def submit(self, request: Request) -> asyncio.Future[Reply]:
        future: asyncio.Future[Reply] = self._loop.create_future()
        self._waiting.append((request, future))
        if not self._is_sending:
            self._is_sending = True
            spawn(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch = self._waiting[:_LARGEST_BATCH]
                del self._waiting[:_LARGEST_BATCH]
                try:
                    replies = await self._send([request for request, _ in batch])
                except Exception as error:
                    for _, future in batch:
                        if not future.done():
                            future.set_exception(error)
                else:
                    for (_, future), reply in zip(batch, replies, strict=True):
                        if not future.done():
                            future.set_result(reply)
                if self._waiting:  # We are busy, so a short wait brings more to share the trip.
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._is_sending = False
