"""The boards there are, the days that each covers and the rule by which it ranks."""

from datetime import date, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused


class Span(StrEnum):
    DAILY = "daily"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAKS = "streaks"


_RULES = {
    Span.DAILY: phrase("Ranked by score, then by time. Equal on both shares a rank."),
    Span.WEEK: phrase(
        "Ranked by the total of daily scores from Monday to Sunday, then by the lower total time."
    ),
    Span.MONTH: phrase(
        "Ranked by the total of daily scores in the month, then by the lower total time."
    ),
    Span.ALL: phrase("Ranked by the total of daily scores ever, then by the lower total time."),
    Span.STREAKS: phrase(
        "Ranked by the most dailies cleared in a row. Equal streaks share a rank."
    ),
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
    def rule(self) -> Phrase:
        return _RULES[self.span]


def parse_span(text: str) -> Span:
    if text not in list(Span):
        raise Refused(
            Reason.BAD_OPTION, "The board must be one of: %(choices)s.", choices=", ".join(Span)
        )
    return Span(text)
