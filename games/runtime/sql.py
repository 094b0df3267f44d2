"""How async code reaches SQL."""

import logging
import sqlite3
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from math import inf
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import Error, InterfaceError, OperationalError

from games.runtime.sql_deadlines import query_seconds
from games.runtime.sql_outages import SqlUnavailable, sql_outage
from games.runtime.worker import Part

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)

CALL_SECONDS = 20
"""The deadline for one `sql` call: its wait for a thread and all its queries."""
_READ_ONLY = "25006"


async def _close(threads: ThreadPoolExecutor) -> None:
    threads.shutdown(wait=False, cancel_futures=True)


sql_threads = Part(lambda: ThreadPoolExecutor(settings.SQL_THREADS, "sql"), _close)


def sql(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Makes a function that uses the database awaitable, and an outage a refusal.

    It runs on the worker's pool and not on Django's single thread, so that one slow query delays
    nobody else. A write that is refused for lateness may still have happened.
    """

    @wraps(function)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        run = database_sync_to_async(function, thread_sensitive=False, executor=sql_threads())
        try:
            is_long_job = query_seconds.get() == inf
            async with sql_outage().refuse_after(None if is_long_job else CALL_SECONDS):
                answer: T = await run(*args, **kwargs)
        except Error as error:
            if refusal := refusal_for(error):
                raise refusal from error
            raise
        return answer

    return call


def refusal_for(error: Exception) -> SqlUnavailable | None:
    """If the error means an outage, logs it and gives the refusal. None for a faulty statement."""
    cause = error.__cause__
    if isinstance(cause, sqlite3.OperationalError):
        # SQLite raises the same class for "no such column" as for a locked or full disk.
        is_outage = cause.sqlite_errorcode != sqlite3.SQLITE_ERROR
    else:
        is_standby = getattr(cause, "sqlstate", None) == _READ_ONLY
        is_outage = is_standby or isinstance(error, OperationalError | InterfaceError)
    if not is_outage:
        return None
    logger.warning("database unavailable", extra={"cause": type(cause or error).__name__})
    return SqlUnavailable()
