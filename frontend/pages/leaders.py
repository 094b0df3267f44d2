"""The top of a day's board, for the start screen and the result: among a group, or everyone."""

from datetime import date
from typing import NamedTuple

from games.models import Player
from leaderboards.boards import Board, Span
from leaderboards.groups import groups_of
from leaderboards.models import Group
from leaderboards.queries import BoardQuery

_SHOWN = 3


class Leaders(NamedTuple):
    group: Group | None
    total: int
    entries: list[dict[str, object]]
    """In a group, they end with the player's own if that is further down."""


def load_leaders(player: Player | None, day: date, last_group_id: str) -> Leaders:
    return group_leaders(player, day, last_group_id) or _leaders(day, None, None)


def group_leaders(player: Player | None, day: date, last_group_id: str) -> Leaders | None:
    """The leaders of the group last looked at, or else of the player's first."""
    groups = groups_of(player.id) if player else []
    group = min(groups, key=lambda each: each.id != last_group_id, default=None)
    return _leaders(day, group, player) if group else None


def _leaders(day: date, group: Group | None, member: Player | None) -> Leaders:
    query = BoardQuery(Board(Span.DAILY, day), 1, group.id if group else "")
    ranking = query.ranking()
    top, place = ranking.page(1, _SHOWN), ranking.place_of(member.id) if member else None
    rows = [*top.rows, place.own] if place and place.own not in top.rows else top.rows
    entries = [
        entry | {"is_own": bool(member and ranked.row.player_id == member.id)}
        for ranked, entry in zip(rows, query.entries(rows), strict=True)
    ]
    return Leaders(group, top.total, entries)
