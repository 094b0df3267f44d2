"""What the operator can take off the boards, and put back."""

from django.db import transaction

from games.models import Player, Result
from games.players.roster import lock_player
from leaderboards.rows import refresh_rows


def set_name_hidden(player: Player, hidden: bool) -> None:
    Player.objects.filter(id=player.id).update(name_hidden=hidden)


@transaction.atomic
def set_result_hidden(result: Result, hidden: bool) -> None:
    player = lock_player(result.player_id)
    Result.objects.filter(id=result.id).update(hidden=hidden)
    if player and result.day:
        refresh_rows(player.id, [result.day])
