"""Notices when a change of DATABASE_URL or REDIS_URL would leave players or games behind."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError

from games import clock
from games.live.store import StoreUnavailable
from games.models import Kind, Player, Result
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
    Use,
    database_mark,
    has_mark,
    is_cluster,
    note_as_used,
    read_last_used,
    use_live_store,
    write_last_used,
)
from pyramid_site.data.live_records import game_and_room_keys
from pyramid_site.data.tables import has_players, has_tables
from pyramid_site.environment import StartupError, warn


class Loss(NamedTuple):
    """What would be left behind, in words for the operator."""

    text: str
    can_move: bool = True


@contextmanager
def leaving_nothing_behind() -> Iterator[None]:
    """Refuses to run the block if data would be left behind. After it, notes the stores as used."""
    used = read_last_used()
    database_url, redis_url = settings.DATABASE_URL, settings.REDIS_URL
    with plain_database_errors(database_url):
        players = players_left(used.database, database_url)
        games = games_left(used.live, redis_url, database_url)
    if losses := [loss for loss in (players, games) if loss]:
        database = replace(used.database, wanted=database_url)
        write_last_used(LastUsed(database=database, live=replace(used.live, wanted=redis_url)))
        raise StartupError(_refusal(losses))
    yield
    note_as_used(database_url, redis_url, used.live)


def require_the_sites_stores(*, games_too: bool) -> None:
    """Stops a command that would miss the site's data, as its shell has other settings."""
    used, database_url = read_last_used(), settings.DATABASE_URL
    with plain_database_errors(database_url):
        loss = players_left(used.database, database_url)
        if games_too and not loss:
            loss = games_left(used.live, settings.REDIS_URL, database_url)
    if loss:
        raise StartupError(f"{loss.text}\nRun this with the settings that the site last ran with.")


def players_left(before: Use, url: str) -> Loss | None:
    """The loss of players in going from the database used `before` to the one at `url`."""
    if before.url == url:
        return None
    with open_database(url):
        is_same = bool(before.mark) and before.mark == database_mark()
        is_new, is_in_use = not has_tables(), has_players()
    if before.url is None:
        return _lost_track("DATABASE_URL", "players") if is_new else None
    if is_same and is_in_use:
        return None
    # Players in the data folder's own file do not show that it is in use: they may be long stale.
    is_in_use = is_in_use and bool(url)
    old, new = database_name(before.url), database_name(url)
    try:
        newest = _newest_player(before.url)
    except DatabaseError:
        if is_same or is_in_use or old == new:
            return None
        return Loss(f"DATABASE_URL has changed, and any players are in {old}, which is away.")
    if newest is None:
        return None
    if not is_in_use:
        return Loss(f"DATABASE_URL has changed. The players are in {old}, not in {new}.")
    with open_database(url):
        if Player.objects.filter(id=newest).exists():
            return None
    if not before.mark:
        warn(f"{old} has players that {new} does not. They stay there, unused.")
        return None
    return Loss(
        f"DATABASE_URL has changed. {old} has players that {new} does not, and they can be moved "
        "only to a database with none.",
        can_move=False,
    )


def games_left(before: Use, url: str, database_url: str) -> Loss | None:
    """The loss of games in going from the live store used `before` to the one at `url`."""
    if before.url is None:
        return None if url else _lost_track("REDIS_URL", "games in progress")
    old, new = live_store_name(before.url), live_store_name(url)
    if before.url == url and {before.is_cluster, is_cluster(url)} == {True, False}:
        return Loss(
            f"{new} has changed between one Redis and a cluster, which name their games "
            "differently. To keep any in progress, change it back and move them to another Redis.",
            can_move=False,
        )
    if before.url == url or not (before.url or settings.SQLITE_STORE_PATH.exists()):
        return None
    try:
        if has_mark(url, before.mark):
            return None
        is_in_use = bool(url and games_in(url))
    except StoreUnavailable as error:
        raise StartupError(f"Cannot use {new} (REDIS_URL): {error.cause}") from None
    if not before.mark and (is_in_use or _has_played_since(_sqlite_written_at(), database_url)):
        warn(f"{old} is from before this site took to Redis. Any games in it stay there, unused.")
        return None
    try:
        # If a mark left at the new address shows at the old one, both name the same Redis.
        if not games_in(before.url) or has_mark(before.url, use_live_store(url).mark):
            return None
    except StoreUnavailable:
        if is_in_use or old == new:
            return None
        return Loss(
            f"REDIS_URL has changed, and any games in progress are in {old}, which is away."
        )
    return Loss(f"REDIS_URL has changed. The games in progress are in {old}, not in {new}.")


def games_in(url: str) -> list[str]:
    """The keys of a live store's games and races."""
    return in_live_store(url, game_and_room_keys)


def _newest_player(url: str) -> int | None:
    if not url and not (settings.DATA_DIR / environment.DATABASE_FILE).exists():
        return None
    with open_database(url):
        ids = Player.objects.order_by("-created_at").values_list("id", flat=True)
        return ids.first() if has_tables() else None


def _sqlite_written_at() -> datetime:
    store = settings.SQLITE_STORE_PATH
    files = (path for path in (store, Path(f"{store}-wal")) if path.exists())
    return clock.to_datetime(max((path.stat().st_mtime_ns // 10**6 for path in files), default=0))


def _has_played_since(moment: datetime, database_url: str) -> bool:
    moment += timedelta(seconds=1)  # A player can be made just after the live store's last write.
    # Races are left out, because their games are stored before the time at which they start.
    results = Result.objects.filter(started_at__gt=moment).exclude(kind=Kind.RACE)
    with open_database(database_url):
        return has_tables() and (
            Player.objects.filter(created_at__gt=moment).exists() or results.exists()
        )


def _lost_track(variable: str, what: str) -> Loss:
    """For a server that an earlier release used, without noting its URL."""
    return Loss(
        f"This site has run with another {variable}, and its {what} are there. To move them, "
        "start it once with that one.",
        can_move=False,
    )


def _refusal(losses: list[Loss]) -> str:
    script = shutil.which("pyramid", path=Path(sys.executable).parent)
    program = [script] if script else [sys.executable, "-m", "pyramid_site"]
    move = f"PYRAMID_DATA_DIR={shlex.quote(str(settings.DATA_DIR))} {shlex.join(program)} move"
    lines = [loss.text for loss in losses]
    lines.append("If that was a mistake, put the setting back.")
    if all(loss.can_move for loss in losses):
        lines += ["To bring them over, stop the site on every host and run:", f"  {move}"]
    return "\n".join([*lines, "To go on without them, run:", f"  {move} --leave-behind"])
