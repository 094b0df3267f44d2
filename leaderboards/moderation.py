"""What the operator can take off the boards, and put back."""

import re

from django.db import transaction

from games.contests.ratings import set_duels_void
from games.models import Player, Result
from games.players.roster import lock_player
from leaderboards.models import Group
from leaderboards.rows import refresh_rows

_NAME_AND_TAG = re.compile(r"(.*?)\s*#\s*(\w{4})")


def set_name_hidden(named: Player | Group, hidden: bool) -> None:
    """Hiding a name or showing it also counts as having reviewed it."""
    named.name_hidden, named.name_awaits_review = hidden, False
    named.save(update_fields=["name_hidden", "name_awaits_review"])


@transaction.atomic
def set_result_hidden(result: Result, hidden: bool) -> None:
    if result.race:
        set_duels_void(result, hidden)  # First, because it locks several players in order.
    player = lock_player(result.player_id)
    Result.objects.filter(id=result.id).update(hidden=hidden)
    if player and result.day:
        refresh_rows([player.id], [result.day])


def split_tag(typed: str) -> tuple[str, str]:
    """The two parts of "Name #TAG", as a board shows a player. Either may be empty."""
    text = " ".join(typed.split())
    found = _NAME_AND_TAG.fullmatch(text)
    return (found[1], found[2].upper()) if found else (text, "")
