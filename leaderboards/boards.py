"""The boards there are, the days that each covers and the rule by which it ranks."""

from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.refusals import Reason, Refused


class Span(StrEnum):
    DAILY = "daily"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAKS = "streaks"


_TOTALS_RULE = "Ranked by the total of daily scores {}, then by the lower total time."
_RULES = {
    Span.DAILY: "Ranked by score, then by time. Equal on both shares a rank.",
    Span.WEEK: _TOTALS_RULE.format("from Monday to Sunday"),
    Span.MONTH: _TOTALS_RULE.format("in the month"),
    Span.ALL: _TOTALS_RULE.format("ever"),
    Span.STREAKS: "Ranked by the most dailies cleared in a row. Equal streaks share a rank.",
}


class Board(NamedTuple):
    span: Span
    day: date
    """Any day that it covers."""

    @property
    def first_day(self) -> date | None:
        return {
            Span.DAILY: self.day,
            Span.WEEK: self.day - timedelta(self.day.weekday()),
            Span.MONTH: self.day.replace(day=1),
        }.get(self.span)

    @property
    def key(self) -> str:
        return f"{self.span}:{self.first_day}" if self.first_day else self.span.value

    @property
    def rule(self) -> str:
        return _RULES[self.span]


def parse_span(text: str) -> Span:
    if text not in list(Span):
        raise Refused(Reason.BAD_OPTION, f"The board must be one of: {', '.join(Span)}.")
    return Span(text)
