"""Moves a player to another device, taking in whatever was already played there."""

from django.db import transaction

from games.listeners import Listeners
from games.models import Player
from games.players.access_codes import redeem
from games.players.roster import lock_player

PLAYERS_MERGED: Listeners[[Player, Player], None] = Listeners()
"""Told who is kept and who is absorbed, with both locked. Each layer moves what is its own."""


@transaction.atomic
def take_over(typed_code: str, absorbing: int | None) -> Player:
    """The player that the code belongs to, with the games of `absorbing` added to theirs."""
    player = redeem(typed_code)
    if absorbing:
        merge(player.id, absorbing)
    return player


@transaction.atomic
def merge(kept_id: int, absorbed_id: int) -> None:
    # Always in one order, so that two merges in opposite directions cannot deadlock.
    locked = {each: lock_player(each) for each in sorted((kept_id, absorbed_id))}
    kept, absorbed = locked[kept_id], locked[absorbed_id]
    if kept is None or absorbed is None or kept == absorbed:
        return
    PLAYERS_MERGED.tell(kept, absorbed)
    absorbed.access_codes.update(player=kept)
    # The row stays as a signpost for games in progress, past races and other devices' cookies.
    absorbed.merged.update(merged_into=kept)
    Player.objects.filter(id=absorbed.id).update(merged_into=kept, name="")
    # The kept name is hidden too, or merging would be a way to escape moderation.
    if absorbed.name_hidden and not kept.name_hidden:
        Player.objects.filter(id=kept.id).update(name_hidden=True, name_awaits_review=True)
