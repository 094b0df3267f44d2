"""Everything that is kept about a player: for them to download, or to delete."""

from django.db import transaction

from games.models import FORMAT, Challenge, Player
from games.players.roster import lock_player
from leaderboards.groups import groups_of, leave_group
from leaderboards.standings import remove_standings

# No deck: a game's log shows only cards that the player has seen, and a daily may still be open.
_RESULT_FIELDS = (
    "game_id", "kind", "rules", "difficulty", "day", "race", "started_at", "status", "score",
    "time_ms", "undos", "helped", "too_fast", "ranked", "hidden", "log",
)  # fmt: skip


def export_player(player: Player) -> dict[str, object]:
    challenges = Challenge.objects.filter(result__player=player)
    return {
        "format": FORMAT,
        "name": player.name,
        "tag": player.tag,
        "created_at": player.created_at,
        "last_seen": player.last_seen,
        "daily_attempts": list(
            player.attempts.order_by("day").values("day", "game_id", "started_at")
        ),
        "results": list(player.results.order_by("started_at").values(*_RESULT_FIELDS)),
        "challenges": list(challenges.values_list("code", flat=True)),
        "groups": [group.name for group in groups_of(player.id)],
    }


@transaction.atomic
def delete_player(player_id: int) -> None:
    if player := lock_player(player_id):
        for group in groups_of(player.id):
            leave_group(group, player.id)
        remove_standings(player.id)
        player.delete()
