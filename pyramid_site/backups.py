"""One file that holds a whole site: its secret, its SQL database and its games in progress."""

import asyncio
import io
import os
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile
from collections.abc import Awaitable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import orjson
from django.conf import settings
from django.db import DatabaseError, connection, transaction

from games.formats import FORMAT
from games.models import Player
from games.runtime.worker import Worker
from pyramid_site import environment
from pyramid_site.environment import StartupError
from pyramid_site.live_backup import export_live, import_live
from pyramid_site.server.preparation import migrate
from pyramid_site.server.redis_check import require_redis

_MANIFEST, _DATABASE, _LIVE = "manifest.json", "database", "live.jsonl"


@contextmanager
def plain_errors(file: Path) -> Iterator[None]:
    """Turns what can go wrong with the file or the stores into one line."""
    require_redis()
    try:
        yield
    except OSError as error:
        raise StartupError(f"{file}: {error.strerror or error}.") from None
    except DatabaseError as error:
        raise StartupError(f"Cannot use the database (DATABASE_URL): {error}") from None


def write_backup(target: Path) -> None:
    """Safe while the site runs."""
    if not _has_tables():
        raise StartupError(f"There is no site in {settings.DATA_DIR} to back up.")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch)
        # Live games first: one that ends meanwhile is then in both parts, and never in neither.
        with (folder / _LIVE).open("wb") as live:
            _run_in_worker(export_live(live))
        _dump_database(folder / _DATABASE)
        manifest = {"format": FORMAT, "database": connection.vendor, "secret": settings.SECRET_KEY}
        (folder / _MANIFEST).write_bytes(orjson.dumps(manifest))
        draft = folder / "archive"
        with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
            for name in (_MANIFEST, _DATABASE, _LIVE):
                archive.add(folder / name, name)
        draft.chmod(0o600)
        draft.replace(target)


def restore_backup(source: Path) -> None:
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        folder = Path(scratch)
        _unpack(source, folder)
        manifest = orjson.loads((folder / _MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise StartupError("That backup was made by a newer release. Upgrade first.")
        if manifest["database"] != connection.vendor:
            made_on = manifest["database"]
            raise StartupError(
                f"That backup holds a {made_on} database: set DATABASE_URL to match."
            )
        is_accepted = manifest["secret"] in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)
        if environment.text("PYRAMID_SECRET_KEY") and not is_accepted:
            raise StartupError(
                "PYRAMID_SECRET_KEY is not the backup's secret. Unset it, or use that one."
            )
        if _has_tables() and Player.objects.exists():
            raise StartupError("This site already has players. Restore into an empty one.")
        _load_database(folder / _DATABASE)
        migrate()
        secret = folder / environment.SECRET_FILE
        secret.touch(0o600)
        secret.write_text(manifest["secret"])
        secret.replace(settings.DATA_DIR / environment.SECRET_FILE)
        with (folder / _LIVE).open("rb") as live:
            _run_in_worker(import_live(live))


def _has_tables() -> bool:
    return Player._meta.db_table in connection.introspection.table_names()


def _unpack(source: Path, folder: Path) -> None:
    try:
        with tarfile.open(source) as archive:
            for name in (_MANIFEST, _DATABASE, _LIVE):
                with (folder / name).open("wb") as part:
                    shutil.copyfileobj(archive.extractfile(name) or io.BytesIO(), part)
    except (tarfile.TarError, KeyError, EOFError):
        raise StartupError(f"{source} is not a whole backup made by `pyramid backup`.") from None


def _run_in_worker(work: Awaitable[object]) -> None:
    async def run() -> None:
        async with Worker():
            await work

    asyncio.run(run())


def _dump_database(path: Path) -> None:
    if connection.vendor == "sqlite":
        _copy_sqlite(connection.settings_dict["NAME"], path)
    else:
        _run_postgres_tool("pg_dump", "--format=custom", f"--file={path}")


def _load_database(path: Path) -> None:
    connection.close()
    if connection.vendor == "sqlite":
        _copy_sqlite(path, connection.settings_dict["NAME"])
    else:
        _run_postgres_tool("pg_restore", "--list", str(path))  # Fails before anything is dropped.
        _drop_tables()
        options = "--clean", "--if-exists", "--no-owner", "--no-acl", "--single-transaction"
        _run_postgres_tool("pg_restore", *options, str(path))


def _drop_tables() -> None:
    """A backup from an earlier release would not know to drop those added since."""
    with transaction.atomic(), connection.cursor() as cursor:
        for table in (*connection.introspection.django_table_names(), "django_migrations"):
            cursor.execute(f"DROP TABLE IF EXISTS {connection.ops.quote_name(table)} CASCADE")


def _copy_sqlite(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as origin, closing(sqlite3.connect(target)) as copy:
        origin.backup(copy)


def _run_postgres_tool(tool: str, *arguments: str) -> None:
    if not shutil.which(tool):
        raise StartupError(f"{tool} is not installed. It comes with PostgreSQL's client programs.")
    config = connection.settings_dict
    # In the environment, because other users can read a command line.
    variables = {
        f"PG{key}": str(config[key]) for key in ("HOST", "PORT", "USER", "PASSWORD") if config[key]
    }
    if mode := config["OPTIONS"].get("sslmode"):
        variables["PGSSLMODE"] = mode
    command = [tool, f"--dbname={config['NAME']}", *arguments]
    done = subprocess.run(  # noqa: S603
        command, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise StartupError(f"{tool} failed: {' '.join(done.stderr.split())}")
