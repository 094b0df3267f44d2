"""Reaches a database or a live store by its URL, which need not be the one in the settings.

An empty URL means the SQLite file in the data folder.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar
from urllib.parse import quote, urlsplit

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

from games.runtime.worker import Worker
from pyramid_site import environment
from pyramid_site.environment import StartupError

T = TypeVar("T")


@contextmanager
def open_database(url: str, alias: str = DEFAULT_DB_ALIAS) -> Iterator[BaseDatabaseWrapper]:
    """Within the block, and on this thread only, Django's `alias` means the database at `url`.

    `QuerySet.iterator()` streams its rows there, but only inside a transaction.
    """
    config = environment.database(url, settings.DATA_DIR, 1)
    # The pool would report only a time-out, and not why it could not connect.
    config["OPTIONS"].pop("pool", None)
    config["DISABLE_SERVER_SIDE_CURSORS"] = False
    database = ConnectionHandler({DEFAULT_DB_ALIAS: {}, alias: config})[alias]
    usual = connections[DEFAULT_DB_ALIAS]
    connections[alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = usual


def sqlite_url(path: Path) -> str:
    return f"sqlite:///{quote(str(path.absolute()))}"


def in_live_store(url: str, work: Callable[[], Awaitable[T]]) -> T:
    """Runs async work to its end, with `live_store()` meaning the store at `url`."""

    async def run() -> T:
        async with Worker():
            return await work()

    usual, settings.REDIS_URL = settings.REDIS_URL, url
    try:
        # With a factory, the loop that daphne has set up for this thread is left in place.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return runner.run(run())
    finally:
        settings.REDIS_URL = usual


def _address_of(url: str) -> str:
    """The URL without its user and its options, either of which may hold a password."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def database_name(url: str) -> str:
    return _address_of(url) if url else str(settings.DATA_DIR / environment.DATABASE_FILE)


def live_store_name(url: str) -> str:
    return _address_of(url) if url else str(settings.SQLITE_STORE_PATH)


@contextmanager
def plain_database_errors(url: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = str(error).strip().partition("\n")[0]
        message = f"Cannot use the database {database_name(url)} (DATABASE_URL): {cause}"
        raise StartupError(message) from None
