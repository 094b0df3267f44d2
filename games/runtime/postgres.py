"""psycopg's connection and cursor with a deadline on each wait, and a probe made of them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

import psycopg
from django.db import connection as django_connection

from games.runtime.sql_deadlines import Wait, deadline, long_job

SILENCE_SECONDS = 3
"""The deadline for what a working server does at once: connecting, the pool's check, the probe."""


class Overdue(psycopg.OperationalError):
    pass


@contextmanager
def _watched(connection: psycopg.Connection[Any], *, tell_server: bool = True) -> Iterator[None]:
    """Cuts the connection at the deadline. `tell_server` first asks it to cancel the query."""

    def cancel() -> None:
        # A server that is waiting for a lock would not notice that its client had gone.
        with suppress(psycopg.Error):
            connection.cancel_safe(timeout=1)

    wait = Wait(connection.fileno(), cancel if tell_server else lambda: None)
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
        """For quick statements, such as the pool's check. Django's go straight to a cursor."""
        # The short deadline is the only one: `long_job` keeps the cursor from starting its own.
        with deadline(SILENCE_SECONDS), _watched(self, tell_server=False), long_job():
            return super().execute(*args, **kwargs)

    def commit(self) -> None:
        with _watched(self):
            super().commit()

    def rollback(self) -> None:
        with _watched(self):
            super().rollback()


def connect_outside_pool() -> Connection:
    """A direct connection, which fails at once and says why, where the pool would just time out."""
    return Connection.connect(**django_connection.get_connection_params(), autocommit=True)


class Probe:
    """Checks PostgreSQL on a connection of its own, so a busy pool is not taken for an outage."""

    def __init__(self) -> None:
        self._connection: Connection | None = None

    def fault(self) -> str | None:
        """The kind of error, if PostgreSQL does not answer."""
        try:
            if not self._is_still_connected():
                self._connection = connect_outside_pool()
                self._connection.execute("SELECT 1")  # A pooler connects without the server.
                # Replace the pool's dead connections now, or requests would wait a second for each.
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
