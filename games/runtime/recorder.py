"""Writes results to SQL in batches, in a process of its own, so that moves do not wait for the GIL.

That process holds about 70 MB, so a worker starts it only once it has had some results to write.
Until then, and whenever the process is not ready, batches go to the worker's SQL threads.
"""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from typing import TypeVar

import django
from django.db import Error, close_old_connections, connection, transaction

from games.runtime.batcher import Batcher
from games.runtime.child import Child
from games.runtime.sql import CALL_SECONDS, refusal_for, sql
from games.runtime.sql_outages import SqlUnavailable, sql_outage
from games.runtime.worker import Part

Item = TypeVar("Item")
Reply = TypeVar("Reply")
_Write = Callable[[list[Item]], Sequence[Reply]]

logger = logging.getLogger(__name__)

ITEMS_BEFORE_A_PROCESS = 50
_LOCK_WAIT_MS = 250
"""How long a batch waits for a locked row. It gives up before PostgreSQL looks for a deadlock."""
_LOCK_NOT_AVAILABLE = "55P03"


class Recorder:
    def __init__(self) -> None:
        self._child = Child(django.setup)
        self._items_without_process = 0
        self._is_ready = False
        self._is_wanted = asyncio.Event()

    async def keep_process(self) -> None:
        while True:
            await self._is_wanted.wait()
            with suppress(BrokenProcessPool):
                process = await self._child.run(os.getpid)
                self._is_ready = True
                logger.info("recorder started", extra={"recorder": process})
            self._is_wanted.clear()
            self._items_without_process = 0

    async def write(
        self, write: _Write[Item, Reply], items: list[Item]
    ) -> Sequence[tuple[Reply] | None]:
        """Each item's reply, in a tuple because a reply may itself be None.

        If the batch fails for any reason but an outage, every item gets None instead.
        """
        try:
            return [(reply,) for reply in await self._write_all(write, items)]
        except SqlUnavailable:
            raise
        except Exception as error:
            logger.warning("batch failed", extra={"cause": type(error).__name__})
            return [None] * len(items)

    async def close(self) -> None:
        await self._child.close()

    async def _write_all(self, write: _Write[Item, Reply], items: list[Item]) -> Sequence[Reply]:
        self._is_ready &= self._child.is_alive
        if not self._is_ready:
            self._items_without_process += len(items)
            if self._items_without_process >= ITEMS_BEFORE_A_PROCESS:
                self._is_wanted.set()
            return await sql(_write_promptly)(write, items)
        async with sql_outage().refuse_after(CALL_SECONDS):
            replies = await self._child.run(_write_in_child, write, items)
        if replies is None:
            raise SqlUnavailable
        return replies


recorder = Part(Recorder, Recorder.close)


def in_batches(write: _Write[Item, Reply]) -> Callable[[Item], Awaitable[Reply]]:
    """Turns a function that writes a list of items into an async one that takes a single item.

    Items that arrive together are written together, in one transaction.
    """
    batcher = Part(lambda: Batcher(partial(recorder().write, write)))

    async def write_one(item: Item) -> Reply:
        # After a failed batch each is written alone, so only the one at fault waits or fails.
        (reply,) = await batcher().submit(item) or await sql(transaction.atomic(write))([item])
        return reply

    return write_one


class _RowsLocked(Exception):
    pass


@transaction.atomic
def _write_promptly(write: _Write[Item, Reply], items: list[Item]) -> Sequence[Reply]:
    """Writes a batch without waiting long for any lock, since every later batch waits for it."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = %s", [_LOCK_WAIT_MS])
    try:
        return write(items)
    except Error as error:
        if getattr(error.__cause__, "sqlstate", None) == _LOCK_NOT_AVAILABLE:
            raise _RowsLocked from None
        raise


def _write_in_child(write: _Write[Item, Reply], items: list[Item]) -> Sequence[Reply] | None:
    """None if the database is away."""
    try:
        return _write_promptly(write, items)
    except Error as error:
        if refusal_for(error):
            return None
        raise
    finally:
        close_old_connections()
