"""Gets the site ready to serve: reaches its stores, migrates, collects static files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import django
import redis
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock
from redis.backoff import NoBackoff
from redis.retry import Retry

from pyramid_site.environment import StartupError

_MIGRATION_LOCK = 13


def prepare() -> None:
    django.setup()
    from pyramid_site.static_files import collect

    require_redis()
    with FileLock(settings.DATA_DIR / "startup.lock"):
        migrate()
        collect()


def prepare_for_development() -> None:
    os.environ.setdefault("PYRAMID_DEBUG", "on")
    django.setup()
    require_redis()
    migrate()


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    client = redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3, retry=Retry(NoBackoff(), 0)
    )
    try:
        with client:
            client.ping()
    except redis.RedisError as error:
        url = urlsplit(settings.REDIS_URL)
        where = url.netloc.rpartition("@")[2] or url.path
        raise StartupError(f"Cannot reach Redis at {where} (REDIS_URL): {error}") from None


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
