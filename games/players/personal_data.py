"""Everything that is kept about a player: for them to download, or to delete."""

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
"""Told just before, with the player locked, for whatever a cascade would get wrong."""
PLAYERS_TO_KEEP: Listeners[[], QuerySet[Any, Any]] = Listeners()
"""Each answer is a query for the ids of players who stay, however long they are away."""

_PLAYERS_AT_A_TIME = 1000
# No deck: a game's log shows only cards that the player has seen, and a daily may still be open.
_RESULT_FIELDS = (
    "game_id", "kind", "rules", "difficulty", "day", "race", "started_at", "status", "score",
    "time_ms", "undos", "taken_back", "helped", "score_before_help", "too_fast", "ranked",
    "hidden", "log",
)  # fmt: skip


def export_player(player: Player) -> dict[str, object]:
    attempts = player.attempts.order_by("day").values("day", "game_id", "started_at")
    races = player.race_entries.order_by("race__started_at").values(
        "rank", code=F("race_id"), game_id=F("result__game_id")
    )
    challenges = Challenge.objects.filter(result__player=player)
    data: dict[str, object] = {
        "format": FORMAT,
        "name": player.name,
        "tag": player.tag,
        "created_at": player.created_at,
        "last_seen": player.last_seen,
        "daily_attempts": list(attempts),
        "results": list(player.results.order_by("started_at").values(*_RESULT_FIELDS)),
        "races": list(races),
        "challenges": list(challenges.values_list("code", flat=True)),
    }
    for fields in PLAYER_EXPORTED.tell(player):
        data |= fields
    return data


@transaction.atomic
def delete_player(player_id: int) -> None:
    if player := lock_player(player_id):
        PLAYER_DELETED.tell(player)
        player.delete()


def delete_unreachable_players(unseen_since: date) -> None:
    """Those whose cookie has expired, and who have no recovery code or ranked result."""
    players = Player.objects.filter(
        last_seen__lt=unseen_since, merged_into=None, access_codes=None
    ).exclude(results__ranked=True)
    for kept in PLAYERS_TO_KEEP.tell():
        players = players.exclude(id__in=kept)
    for player_id in list(players.values_list("id", flat=True)[:_PLAYERS_AT_A_TIME]):
        delete_player(player_id)
