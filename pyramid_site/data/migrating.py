"""Migrates a database, one host at a time."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from django.core.management import call_command
from django.db import connection

from games.runtime.sql_deadlines import long_job
from pyramid_site.data.connecting import open_database, plain_database_errors
from pyramid_site.environment import warn

# Earlier releases locked the single key 13, which a PgBouncer connection may still be holding.
MIGRATION_LOCK = 13, 1
_RETRY_SECONDS = 0.25


def migrate(url: str) -> None:
    with plain_database_errors(url), ready_to_migrate(url):
        call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def ready_to_migrate(url: str) -> Iterator[None]:
    with open_database(url), _alone_among_hosts(), long_job():
        yield


def say_waiting() -> None:
    warn("Waiting for another start to finish migrating.")


@contextmanager
def _alone_among_hosts() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    from games.runtime.postgres import connect_outside_pool

    # The lock belongs to a transaction, because behind PgBouncer a session's lock outlives its
    # client. It has a connection to itself, because migrations make transactions of their own.
    with connection.wrap_database_errors, connect_outside_pool() as own:
        own.autocommit = False
        for tries in count():
            answer = own.execute("SELECT pg_try_advisory_xact_lock(%s, %s)", MIGRATION_LOCK)
            if answer.fetchone() == (True,):
                break
            own.rollback()  # So that those who wait take up none of a pooler's connections.
            if tries == 0:
                say_waiting()
            time.sleep(_RETRY_SECONDS)
        own.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
