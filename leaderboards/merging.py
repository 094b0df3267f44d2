"""Moves a player to another device, taking in whatever was already played there."""

from django.db import transaction

from games.models import Attempt, Player, Result
from games.players.access_codes import redeem
from games.players.roster import lock_player
from leaderboards.standings import refresh_standings, remove_standings


@transaction.atomic
def take_over(typed_code: str, absorbing: int | None) -> Player:
    """The player that the code belongs to, with the games of `absorbing` added to theirs."""
    player = redeem(typed_code)
    if absorbing:
        # Always in one order, so that two merges in opposite directions cannot deadlock.
        locked = {each: lock_player(each) for each in sorted((player.id, absorbing))}
        kept, absorbed = locked[player.id], locked[absorbing]
        if kept and absorbed and kept != absorbed:
            _merge(kept, absorbed)
    return player


def _merge(kept: Player, absorbed: Player) -> None:
    days = set()
    for attempt in Attempt.objects.filter(player__in=(kept, absorbed)).order_by("started_at", "id"):
        if attempt.day in days:  # The attempt begun first counts.
            Result.objects.filter(game_id=attempt.game_id).update(ranked=False)
            attempt.delete()
        days.add(attempt.day)
    absorbed.attempts.update(player=kept)
    absorbed.results.update(player=kept)
    absorbed.access_codes.update(player=kept)
    absorbed.groups_made.update(maker=kept)
    absorbed.memberships.filter(group__memberships__player=kept).delete()
    absorbed.memberships.update(player=kept)
    kept.challenges_followed.add(*absorbed.challenges_followed.all())
    remove_standings(absorbed.id)
    refresh_standings(kept.id, days)

    # The row stays as a signpost for games in progress, past races and other devices' cookies.
    absorbed.merged.update(merged_into=kept)
    Player.objects.filter(id=absorbed.id).update(merged_into=kept, name="")
    if absorbed.name_hidden:
        Player.objects.filter(id=kept.id).update(name_hidden=True)
