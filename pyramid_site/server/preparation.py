"""Gets the site ready to serve: reaches its stores, migrates, collects static files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock, Timeout

from pyramid_site.data.connecting import plain_database_errors
from pyramid_site.data.migrating import ready_to_migrate, say_waiting
from pyramid_site.data.serving import mark_as_served
from pyramid_site.environment import STARTUP_LOCK_FILE
from pyramid_site.server.redis_check import require_working_redis


def prepare() -> None:
    django.setup()
    from pyramid_site.static_files import collect

    require_working_redis()
    with alone_in_data_folder():
        _migrate()
        collect()
        mark_as_served()


def prepare_for_development() -> None:
    os.environ.setdefault("PYRAMID_DEBUG", "on")
    django.setup()
    require_working_redis()
    _migrate()


@contextmanager
def migrating() -> Iterator[None]:
    """The checks and the lock around any command that migrates the site's own database."""
    django.setup()
    from pyramid_site.data.left_behind import leaving_nothing_behind

    url = settings.DATABASE_URL
    with plain_database_errors(url), leaving_nothing_behind(), ready_to_migrate(url):
        yield


def require_the_sites_database() -> None:
    django.setup()
    from pyramid_site.data.left_behind import require_the_sites_stores

    require_the_sites_stores(games_too=False)


@contextmanager
def alone_in_data_folder() -> Iterator[None]:
    lock = FileLock(settings.DATA_DIR / STARTUP_LOCK_FILE)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say_waiting()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _migrate() -> None:
    with migrating():
        call_command("migrate", interactive=False, verbosity=0)
