"""The data folder's note of which stores its site last used.

It holds their URLs, passwords included, because `pyramid move` must reach a store that the settings
no longer name. So it is as private as the secret beside it.
"""

import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import orjson
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games import clock
from games.codes import random_id
from games.formats import FORMAT, build
from games.live.current import live_store, redis_store
from games.live.store import StoreUnavailable
from pyramid_site import environment
from pyramid_site.data.connecting import in_live_store, open_database, plain_database_errors
from pyramid_site.environment import StartupError

NOTE_FILE = "stores.json"

_MARKS_KEY = "data-folders"
_MARK_MS = 3650 * clock.DAY


@dataclass(frozen=True, kw_only=True)
class Use:
    """What the note says of one store: the database, or the live store."""

    url: str | None
    """Empty for the SQLite file. None for a server whose URL an earlier release did not note."""
    mark: str = ""
    """Identifies the store's data, even at another address. Empty if this entry is a guess."""
    is_cluster: bool | None = None
    """Noted because a cluster names its keys differently from one Redis. None if not known."""
    wanted: str | None = None
    """The URL that a refused start asked for, which is where `pyramid move` will go."""


@dataclass(frozen=True, kw_only=True)
class LastUsed:
    database: Use
    live: Use


def read_last_used() -> LastUsed:
    path = settings.DATA_DIR / NOTE_FILE
    if not path.exists():
        database = settings.DATA_DIR / environment.DATABASE_FILE
        return LastUsed(database=_guess(database), live=_guess(settings.SQLITE_STORE_PATH))
    try:
        note = orjson.loads(path.read_bytes())
        return LastUsed(database=build(Use, note["database"]), live=build(Use, note["live"]))
    except (ValueError, LookupError, TypeError):
        raise StartupError(f"{path} is damaged. Delete it, and start again.") from None


def write_last_used(used: LastUsed) -> None:
    path, text = settings.DATA_DIR / NOTE_FILE, orjson.dumps({"format": FORMAT, **asdict(used)})
    if path.exists() and path.read_bytes() == text:
        return  # A site must be able to start on a full disk.
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def note_as_used(database_url: str, redis_url: str, live_before: Use | None = None) -> None:
    live = use_live_store(redis_url, live_before)
    write_last_used(LastUsed(database=use_database(database_url), live=live))


def use_database(url: str) -> Use:
    with plain_database_errors(url), open_database(url):
        return Use(url=url, mark=database_mark())


def database_mark() -> str:
    """Identifies a database by the time of its first migration, which replicas and dumps keep."""
    recorder = MigrationRecorder(connection)
    first = recorder.migration_qs.order_by("id").first() if recorder.has_table() else None
    return first.applied.isoformat() if first else ""


def use_live_store(url: str, before: Use | None = None) -> Use:
    """Also writes its mark into a Redis. It does so every time, as Redis may have been emptied."""
    mark = before.mark if before and before.url == url and before.mark else random_id()
    if url:
        with suppress(StoreUnavailable):  # A full Redis is no reason not to start.
            in_live_store(url, lambda: live_store().hold(_MARKS_KEY, [mark], _MARK_MS))
    return Use(url=url, mark=mark, is_cluster=is_cluster(url))


def is_cluster(url: str) -> bool | None:
    if url:
        with suppress(StoreUnavailable):
            return len(in_live_store(url, lambda: redis_store().router.prefixes())) > 1
    return None


def has_mark(url: str, mark: str) -> bool:
    return bool(url) and mark in in_live_store(url, lambda: live_store().holders(_MARKS_KEY))


def _guess(file: Path) -> Use:
    """For a folder with no note. If it has served a site but lacks this file, a server was used."""
    traces = environment.STARTUP_LOCK_FILE, "static"
    has_served = all((settings.DATA_DIR / name).exists() for name in traces)
    return Use(url=None if has_served and not file.exists() else "")
