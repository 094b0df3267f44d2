"""Everything that is kept about a player: for them to download, or to delete."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet

from games.formats import FORMAT
from games.listeners import Listeners
from games.models import Challenge, Player
from games.players.roster import lock_player

PLAYER_EXPORTED: Listeners[[Player], dict[str, object]] = Listeners()
"""Each answer adds its fields to the download."""
PLAYER_DELETED: Listeners[[Player], None] = Listeners()
"""Told just before a player is deleted, with them locked, to do what a cascade would get wrong."""
PLAYERS_TO_KEEP: Listeners[[], QuerySet[Any, Any]] = Listeners()
"""Each answer is a query for the ids of players who stay, however long they are away."""

_PLAYERS_AT_A_TIME = 1000
_ROWS_AT_A_TIME = 500
_LOGS_AT_A_TIME = 10
# No deck: a game's log shows only cards that the player has seen, and a daily may still be open.
_RESULT_FIELDS = (
    "game_id", "kind", "rules", "difficulty", "day", "race", "started_at", "status", "score",
    "time_ms", "undos", "taken_back", "helped", "score_before_help", "too_fast", "ranked",
    "hidden", "blame", "stage", "stars", "log",
)  # fmt: skip


def export_player(player: Player) -> dict[str, object]:
    """The player's data. A list that has no limit is an iterator, which uses SQL as it is read."""
    races = player.race_entries.values(
        "id", "rank", code=F("race_id"), game_id=F("result__game_id")
    )
    challenges = Challenge.objects.filter(result__player=player).values("result_id", "code")
    data: dict[str, object] = {
        "format": FORMAT,
        "name": player.name,
        "tag": player.tag,
        "created_at": player.created_at,
        "last_seen": player.last_seen,
        "daily_attempts": list(
            player.attempts.order_by("day").values("day", "game_id", "started_at")
        ),
        "results": _rows(player.results.values("id", *_RESULT_FIELDS), "id", _LOGS_AT_A_TIME),
        "races": _rows(races, "id", _ROWS_AT_A_TIME),
        "challenges": (row["code"] for row in _rows(challenges, "result_id", _ROWS_AT_A_TIME)),
    }
    for fields in PLAYER_EXPORTED.tell(player):
        data |= fields
    return data


def _rows(query: QuerySet[Any, Any], key: str, at_a_time: int) -> Iterator[dict[str, object]]:
    """Yields a query's rows in order of `key`, which is left out of each.

    Unlike `QuerySet.iterator`, it holds no connection between reads.
    """
    last = 0
    while rows := list(query.filter(**{f"{key}__gt": last}).order_by(key)[:at_a_time]):
        for row in rows:
            last = row.pop(key)
            yield row


@transaction.atomic
def delete_player(player_id: int) -> None:
    if player := lock_player(player_id):
        PLAYER_DELETED.tell(player)
        player.delete()


def delete_unreachable_players(unseen_since: date) -> None:
    """Deletes players whose cookie has expired, and who have no recovery code or ranked result."""
    players = Player.objects.filter(
        last_seen__lt=unseen_since, merged_into=None, access_codes=None
    ).exclude(results__ranked=True)
    for kept in PLAYERS_TO_KEEP.tell():
        players = players.exclude(id__in=kept)
    for player_id in list(players.values_list("id", flat=True)[:_PLAYERS_AT_A_TIME]):
        delete_player(player_id)
