"""The top of today's board for the start screen: among the visitor's group, or else everyone."""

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


def load_leaders(player: Player | None, day: date) -> Leaders:
    group = next(iter(groups_of(player.id)), None) if player else None
    query = BoardQuery(Board(Span.DAILY, day), 1, group.id if group else "")
    top = query.ranking().page(1, _SHOWN)
    return Leaders(group, top.total, query.entries(top.rows))
