"""psycopg's connection and cursor with a deadline on each wait, and a probe made of them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

import psycopg
from django.db import connection as django_connection

from games.runtime.sql_deadlines import Wait, deadline, long_job

SILENCE_SECONDS = 3
"""For what takes a working server no time: connecting, the pool's check and the probe."""


class Overdue(psycopg.OperationalError):
    pass


@contextmanager
def _watched(connection: psycopg.Connection[Any], *, may_block: bool = True) -> Iterator[None]:
    def cancel() -> None:
        # A server that is waiting for a lock would not notice that its client had gone.
        with suppress(psycopg.Error):
            connection.cancel_safe(timeout=1)

    wait = Wait(connection.fileno(), cancel if may_block else lambda: None)
    try:
        with wait:
            yield
    except psycopg.OperationalError as error:
        if wait.was_cut:
            raise Overdue("the database did not answer in time") from error
        raise
    finally:
        if wait.was_cut:
            connection.close()  # So that the pool replaces it, even if the answer just got in.


class Cursor(psycopg.ClientCursor[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> Self:
        with _watched(self.connection):
            return super().execute(*args, **kwargs)

    def executemany(self, *args: Any, **kwargs: Any) -> None:
        with _watched(self.connection):
            super().executemany(*args, **kwargs)


class Connection(psycopg.Connection[Any]):
    def execute(self, *args: Any, **kwargs: Any) -> psycopg.Cursor[Any]:
        """The pool's check comes this way. Django's queries go straight to a cursor."""
        with deadline(SILENCE_SECONDS), _watched(self, may_block=False), long_job():
            return super().execute(*args, **kwargs)

    def commit(self) -> None:
        with _watched(self):
            super().commit()

    def rollback(self) -> None:
        with _watched(self):
            super().rollback()


def connect_outside_pool() -> Connection:
    """If it fails it says why, and at once. The pool would only time out."""
    return Connection.connect(**django_connection.get_connection_params(), autocommit=True)


class Probe:
    """It keeps a connection of its own, so that a busy pool is not taken for an outage."""

    def __init__(self) -> None:
        self._connection: Connection | None = None

    def fault(self) -> str | None:
        """The kind of error, if PostgreSQL does not answer."""
        try:
            if not self._is_still_connected():
                self._connection = connect_outside_pool()
                self._connection.execute("SELECT 1")  # A pooler connects without the server.
                # Otherwise requests would find the dead connections, and wait a second for each.
                django_connection.pool.check()  # type: ignore[attr-defined]
        except psycopg.Error as error:
            return type(error).__name__
        return None

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _is_still_connected(self) -> bool:
        try:
            return bool(self._connection and self._connection.execute("SELECT 1"))
        except Overdue:
            raise
        except psycopg.Error:
            self.close()
            return False
