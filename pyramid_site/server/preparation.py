"""Gets the site ready to serve: reaches its stores, migrates, collects static files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock

from pyramid_site.environment import StartupError
from pyramid_site.server.redis_check import require_working_redis

_MIGRATION_LOCK = 13


def prepare() -> None:
    django.setup()
    from pyramid_site.static_files import collect

    require_working_redis()
    with FileLock(settings.DATA_DIR / "startup.lock"):
        migrate()
        collect()


def prepare_for_development() -> None:
    os.environ.setdefault("PYRAMID_DEBUG", "on")
    django.setup()
    require_working_redis()
    migrate()


def migrate() -> None:
    try:
        with _alone_among_hosts():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        cause = str(error).strip().splitlines()[0]
        name = connection.settings_dict["NAME"]
        raise StartupError(f"Cannot use the database {name} (DATABASE_URL): {cause}") from None
    finally:
        connection.close()


@contextmanager
def _alone_among_hosts() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # Outside the pool, which would report only a time-out and not why it could not connect.
    parameters = connection.get_connection_params()
    with connection.wrap_database_errors, connection.Database.connect(**parameters) as own:  # type: ignore[attr-defined]
        own.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        yield
