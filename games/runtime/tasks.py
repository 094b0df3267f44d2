"""How async code here keeps shared objects, runs background work and reaches SQL."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections

from games.refusals import Reason, Refused

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

_sql_threads = ThreadPoolExecutor(settings.SQL_THREADS, thread_name_prefix="sql")
_tasks: set[asyncio.Task[Any]] = set()


def per_loop(make: Callable[[], T]) -> Callable[[], T]:
    """Makes a factory give one object for each event loop: in a worker, just one."""
    made: WeakKeyDictionary[asyncio.AbstractEventLoop, T] = WeakKeyDictionary()

    @wraps(make)
    def get() -> T:
        loop = asyncio.get_running_loop()
        if loop not in made:
            made[loop] = make()
        return made[loop]

    return get


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Starts work that may outlive its caller, so it takes none of a request's context."""
    task = asyncio.create_task(work, context=Context())
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)
    return task


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    """Returns when the event is set, or after `seconds`, and clears it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


async def run_job(job: str, work: Awaitable[object]) -> bool:
    """Runs one step of background work. A failure is logged, and the caller goes on."""
    try:
        await work
    except Refused as refusal:
        logger.warning("job postponed", extra={"job": job, "reason": refusal.reason.value})
    except Exception:
        logger.exception("job failed", extra={"job": job})
    else:
        return True
    return False


def sql(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Makes a function that uses the database awaitable.

    It runs on a small pool of threads, not on Django's single one, so that one slow query
    delays nobody else. Channels' `database_sync_to_async` would do, but its care for context and
    for nested event loops costs as much as a small query.
    """

    @wraps(function)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            work = partial(function, *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(_sql_threads, _run_sql, work)
        except (OperationalError, InterfaceError) as error:
            logger.warning("database unavailable", extra={"cause": type(error).__name__})
            message = "The server's records are out of reach. Try again in a moment."
            raise Refused(Reason.UNAVAILABLE, message) from error

    return call


def _run_sql(work: Callable[[], T]) -> T:
    try:
        return work()
    finally:
        close_old_connections()  # Gives a pooled connection back, and drops a broken one.
