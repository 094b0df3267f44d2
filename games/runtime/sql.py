"""How async code reaches SQL."""

import logging
import sqlite3
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.conf import settings
from django.db import InterfaceError, OperationalError

from games.refusals import Reason, Refused
from games.runtime.worker import Part

P = ParamSpec("P")
T = TypeVar("T")

logger = logging.getLogger(__name__)


async def _close(threads: ThreadPoolExecutor) -> None:
    threads.shutdown(wait=False, cancel_futures=True)


sql_threads = Part(lambda: ThreadPoolExecutor(settings.SQL_THREADS, "sql"), _close)


def sql(function: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Makes a function that uses the database awaitable, and an outage a refusal.

    It runs on the worker's pool and not on Django's single thread, so that one slow query delays
    nobody else.
    """

    @wraps(function)
    async def call(*args: P.args, **kwargs: P.kwargs) -> T:
        run = database_sync_to_async(function, thread_sensitive=False, executor=sql_threads())
        try:
            answer: T = await run(*args, **kwargs)
        except (OperationalError, InterfaceError) as error:
            if _is_bad_statement(error):
                raise
            logger.warning("database unavailable", extra={"cause": type(error).__name__})
            raise Refused(
                Reason.UNAVAILABLE, "The server's records are out of reach. Try again in a moment."
            ) from error
        return answer

    return call


def _is_bad_statement(error: Exception) -> bool:
    """SQLite raises the same class for "no such column" as for a locked or full disk."""
    cause = error.__cause__
    return isinstance(cause, sqlite3.Error) and cause.sqlite_errorcode == sqlite3.SQLITE_ERROR
