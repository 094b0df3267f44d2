"""A player's recent dailies as bars, each a share of that day's best possible score."""

from datetime import date, timedelta
from typing import NamedTuple

from games.deals.dailies import FIRST_DAY
from leaderboards.medals import DayPlayed

DAYS_SHOWN = 14
_LEAST_PERCENT = 4  # So that a day with no points still differs from a day not played.


class DayBar(NamedTuple):
    day: date
    played: DayPlayed | None
    percent: int


def recent_bars(days: dict[date, DayPlayed], today: date) -> list[DayBar]:
    shown = (today - timedelta(ago) for ago in reversed(range(DAYS_SHOWN)))
    return [
        DayBar(day, days.get(day), _percent(days.get(day))) for day in shown if day >= FIRST_DAY
    ]


def _percent(played: DayPlayed | None) -> int:
    if played is None:
        return 0
    return max(_LEAST_PERCENT, 100 * played.score // (played.best_possible or played.score or 1))
