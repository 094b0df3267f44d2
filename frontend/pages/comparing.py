"""A daily that a friend shared, and the visitor's own result beside it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from games.codes import is_id
from games.engine.orderings import day_order
from games.models import Daily, Kind, Result
from leaderboards.medals import Medal, medal_of

_FIGURES_IN_ORDER = ("score", "taken_back", "time")


class Side(NamedTuple):
    result: Result
    medal: Medal | None
    is_ahead: bool


class Comparison(NamedTuple):
    friend: Side
    own: Side
    decided_by: str
    """The first figure that differs, of those that the day's board goes by. Empty for a tie."""


def find_shared(game_ids: Sequence[str], day: date) -> list[Result]:
    """Uses SQL. Those of the games that are unhidden attempts at that day, in the order given."""
    attempts = Result.objects.filter(
        game_id__in=list(filter(is_id, game_ids)), kind=Kind.DAILY, day=day, hidden=False
    )
    return sorted(attempts.select_related("player"), key=lambda row: game_ids.index(row.game_id))


def compare(friend: Result, own: Result, daily: Daily) -> Comparison:
    theirs, ours = (
        day_order(each, counts_taken_back=daily.counts_taken_back) for each in (friend, own)
    )
    figures = zip(_FIGURES_IN_ORDER, theirs, ours, strict=True)
    return Comparison(
        Side(friend, medal_of(friend, daily), theirs < ours),
        Side(own, medal_of(own, daily), ours < theirs),
        next((name for name, first, second in figures if first != second), ""),
    )
