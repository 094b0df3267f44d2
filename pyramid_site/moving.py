"""`pyramid move`: takes a site's players and games to the stores that a refused start asked for."""

import asyncio
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from django.conf import settings

from games import clock
from games.live.current import live_store
from games.live.store import StoreUnavailable
from pyramid_site import environment
from pyramid_site.data.connecting import (
    database_name,
    in_live_store,
    live_store_name,
    open_database,
    plain_database_errors,
)
from pyramid_site.data.last_used import (
    LastUsed,
    note_as_used,
    read_last_used,
    use_database,
    use_live_store,
    write_last_used,
)
from pyramid_site.data.left_behind import games_in, games_left, players_left
from pyramid_site.data.live_records import export_live, import_live
from pyramid_site.data.serving import is_served
from pyramid_site.data.tables import has_players, loading_tables, save_tables, upgrade_file
from pyramid_site.environment import StartupError

_DELETED_AT_A_TIME = 200


def move() -> Iterator[str]:
    """Yields a line for each step done. If it fails, running it again finishes the job."""
    if is_served():
        raise StartupError("The site is still running. Stop it first, or its next moves are lost.")
    used = read_last_used()
    database_url, redis_url = _wanted(used)
    with plain_database_errors(database_url):
        players = players_left(used.database, database_url)
        games = games_left(used.live, redis_url, database_url)
    for loss in (players, games):
        if loss and not loss.can_move:
            raise StartupError(loss.text)
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        if players:
            yield from _move_players(used.database.url or "", database_url, Path(scratch, "sql"))
        used = replace(used, database=replace(use_database(database_url), wanted=database_url))
        write_last_used(used)
        if games:
            yield from _move_games(used.live.url or "", redis_url, Path(scratch, "live"))
    note_as_used(database_url, redis_url)


def leave_behind() -> None:
    note_as_used(*_wanted(read_last_used()))


def _wanted(used: LastUsed) -> tuple[str, str]:
    """The two URLs to move to. They come from the note, so the shell need not have them set."""
    database, live = used.database, used.live
    if database.wanted is None or live.wanted is None:
        raise StartupError(
            "There is nothing to move. Start the site with its new DATABASE_URL or REDIS_URL first."
        )
    for variable, use in (("DATABASE_URL", database), ("REDIS_URL", live)):
        if use.url is not None and getattr(settings, variable) not in ("", use.url, use.wanted):
            raise StartupError(
                f"{variable} is not what the last start asked for. Start the site with it first."
            )
    return database.wanted, live.wanted


def _move_players(source: str, target: str, file: Path) -> Iterator[str]:
    with plain_database_errors(source):
        save_tables(source, file)
        upgrade_file(file)
    with plain_database_errors(target):
        with open_database(target):
            is_stale = not target and has_players()
        if is_stale:
            yield from _set_aside(settings.DATA_DIR / environment.DATABASE_FILE)
        with loading_tables(file, target):
            pass
    yield f"Copied the players from {database_name(source)} to {database_name(target)}."


def _move_games(source: str, target: str, file: Path) -> Iterator[str]:
    old, new = live_store_name(source), live_store_name(target)
    try:
        with file.open("wb") as records:
            in_live_store(source, lambda: export_live(records))
        keys = games_in(source)
        if not target:
            yield from _set_aside(settings.SQLITE_STORE_PATH)
        in_live_store(target, lambda: _delete(keys))  # An older copy would be kept over this one.
        with file.open("rb") as records:
            in_live_store(target, lambda: import_live(records))
        moved = sorted(set(keys) & set(games_in(target)))
        write_last_used(replace(read_last_used(), live=use_live_store(target)))
        # Left in the old store, they would stop other hosts from starting, and would reappear if
        # the site ever moved back.
        in_live_store(source, lambda: _delete(moved))
    except StoreUnavailable as error:
        raise StartupError(f"Moving the games needs both {old} and {new}: {error.cause}") from None
    yield f"Moved the games in progress from {old} to {new}."


def _set_aside(file: Path) -> Iterator[str]:
    """Renames an SQLite file that the site once left, so its stale data is not mixed in."""
    if file.exists():
        aside = f"{file}.until-{clock.now():%Y%m%d-%H%M%S-%f}"
        for ending in ("-wal", "-shm", ""):
            if (part := Path(f"{file}{ending}")).exists():
                part.rename(f"{aside}{ending}")
        yield f"Set the earlier {file.name} aside as {aside}."


async def _delete(keys: list[str]) -> None:
    for start in range(0, len(keys), _DELETED_AT_A_TIME):
        await asyncio.gather(*map(live_store().delete, keys[start : start + _DELETED_AT_A_TIME]))
