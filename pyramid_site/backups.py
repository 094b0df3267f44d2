"""One file that holds a whole site: its secret, its SQL database and its games in progress.

The database is in it as an SQLite file, whatever kind the site has. Earlier releases put in
PostgreSQL's as a pg_dump archive.
"""

import io
import shutil
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson
from django.conf import settings
from django.db import DatabaseError

from games.formats import FORMAT
from games.refusals import Refused
from pyramid_site import environment
from pyramid_site.data.connecting import in_live_store, open_database, plain_database_errors
from pyramid_site.data.last_used import note_as_used
from pyramid_site.data.left_behind import require_the_sites_stores
from pyramid_site.data.live_records import export_live, import_live
from pyramid_site.data.pg_dumps import convert_pg_dump
from pyramid_site.data.serving import is_served
from pyramid_site.data.tables import (
    has_players,
    has_tables,
    loading_tables,
    save_tables,
    upgrade_file,
)
from pyramid_site.environment import StartupError
from pyramid_site.server.redis_check import require_redis

_MANIFEST, _DATABASE, _LIVE = "manifest.json", "database", "live.jsonl"


@contextmanager
def plain_errors(file: Path) -> Iterator[None]:
    """Turns what can go wrong with the file or the stores into one line."""
    try:
        with plain_database_errors(settings.DATABASE_URL):
            yield
    except OSError as error:
        raise StartupError(f"{file}: {error.strerror or error}.") from None
    except Refused as refusal:
        raise StartupError(str(refusal)) from None


def write_backup(target: Path) -> None:
    """A backup can be made while the site runs."""
    require_redis()
    require_the_sites_stores(games_too=True)
    with open_database(settings.DATABASE_URL):
        if not has_tables():
            raise StartupError(f"There is no site in {settings.DATA_DIR} to back up.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch)
        # Live games first: one that ends meanwhile is then in both parts, and never in neither.
        with (folder / _LIVE).open("wb") as live:
            in_live_store(settings.REDIS_URL, lambda: export_live(live))
        save_tables(settings.DATABASE_URL, folder / _DATABASE)
        manifest = {"format": FORMAT, "database": "sqlite", "secret": settings.SECRET_KEY}
        (folder / _MANIFEST).write_bytes(orjson.dumps(manifest))
        draft = folder / "archive"
        with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
            for name in (_MANIFEST, _DATABASE, _LIVE):
                archive.add(folder / name, name)
        draft.chmod(0o600)
        draft.replace(target)


def restore_backup(source: Path) -> None:
    """If it fails, the database and the secret are as they were, and it can be run again."""
    if is_served():
        raise StartupError("The site is running, and would not take up the secret. Stop it first.")
    require_redis()
    database_url, redis_url = settings.DATABASE_URL, settings.REDIS_URL
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        folder = Path(scratch)
        manifest = _unpack(source, folder)
        _require_restorable(manifest)
        tables = folder / _DATABASE
        try:
            if manifest["database"] == "postgresql":
                convert_pg_dump(tables.rename(folder / "dump"), tables)
            upgrade_file(tables)
        except DatabaseError as error:
            raise StartupError(f"The database in {source} cannot be read: {error}.") from None
        secret = folder / environment.SECRET_FILE
        secret.touch(0o600)
        secret.write_text(manifest["secret"])
        with loading_tables(tables, database_url), (folder / _LIVE).open("rb") as live:
            in_live_store(redis_url, lambda: import_live(live))
        secret.replace(settings.DATA_DIR / environment.SECRET_FILE)
    note_as_used(database_url, redis_url)


def _require_restorable(manifest: dict[str, Any]) -> None:
    if manifest["format"] > FORMAT:
        raise StartupError("That backup was made by a newer release. Upgrade first.")
    is_accepted = manifest["secret"] in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
    if environment.text("PYRAMID_SECRET_KEY") and not is_accepted:
        raise StartupError(
            "PYRAMID_SECRET_KEY is not the backup's secret. Unset it, or use that one."
        )
    with open_database(settings.DATABASE_URL):
        if has_players():
            raise StartupError("This site already has players. Restore into an empty one.")


def _unpack(source: Path, folder: Path) -> dict[str, Any]:
    """Copies the backup's parts into the folder, and returns its manifest."""
    try:
        with tarfile.open(source) as archive:
            for name in (_MANIFEST, _DATABASE, _LIVE):
                with (folder / name).open("wb") as part:
                    shutil.copyfileobj(archive.extractfile(name) or io.BytesIO(), part)
        return dict(orjson.loads((folder / _MANIFEST).read_bytes()))
    except (tarfile.TarError, zlib.error, KeyError, EOFError, ValueError):
        raise StartupError(f"{source} is not a whole backup made by `pyramid backup`.") from None
