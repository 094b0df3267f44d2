"""Runs of consecutive dailies cleared. They go by each daily's day, not by when it was played.

A day that a change of time zone cut short counts if it was cleared, and is passed over if not.
"""

from collections.abc import Set
from datetime import date, timedelta
from typing import NamedTuple

from games import clock
from games.engine.game import Status
from games.models import Result

_DAY = timedelta(days=1)


class Streaks(NamedTuple):
    current: int
    longest: int


def longest_streak(cleared: Set[date]) -> int:
    return max((_run_to(day, cleared) for day in cleared if day + _DAY not in cleared), default=0)


def streaks_of(player_id: int, today: date) -> Streaks:
    cleared = _days_cleared(player_id)
    # Today is not over, so a streak that reaches yesterday is still alive.
    current = _run_to(today if today in cleared else today - _DAY, cleared)
    return Streaks(current, longest_streak(cleared))


def streak_on(player_id: int, day: date) -> int:
    """The streak as it stood once that day's attempt was over, whatever has happened since."""
    return _run_to(day, _days_cleared(player_id))


def _days_cleared(player_id: int) -> set[date]:
    wins = Result.objects.filter(player_id=player_id, ranked=True, hidden=False, status=Status.WON)
    return {day for day in wins.values_list("day", flat=True) if day}


def _run_to(last: date, cleared: Set[date]) -> int:
    length, day, cut_short = 0, last, clock.calendar().cut_short
    while day in cleared or day in cut_short:
        length += day in cleared
        day -= _DAY
    return length
