"""The boards there are, the days that each covers and the rule by which it ranks."""

from calendar import monthrange
from datetime import date, timedelta
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from django.db.models import QuerySet

from games import clock
from games.models import FIRST_FORMAT_TO_COUNT_TAKEN_BACK, Daily
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused


class Span(StrEnum):
    DAILY = "daily"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAKS = "streaks"
    RATING = "rating"


SPANS_OF_DAILIES = tuple(span for span in Span if span is not Span.RATING)
DUELS_TO_BE_LISTED = 5


class TieBreak(Enum):
    """What decides between equal scores. It depends on the format that each daily was stored in."""

    TAKEN_BACK = auto()
    TIME = auto()
    MIXED = auto()
    """A total with days of both kinds."""


_RULES = {
    Span.DAILY: phrase(
        "Ranked by score, then by fewest moves taken back, then by time. "
        "Equal on all three, to the millisecond, shares a rank."
    ),
    Span.WEEK: phrase(
        "Ranked by the total of daily scores from Monday to Sunday, "
        "then by fewest moves taken back, then by the lower total time."
    ),
    Span.MONTH: phrase(
        "Ranked by the total of daily scores in the month, "
        "then by fewest moves taken back, then by the lower total time."
    ),
    Span.ALL: phrase(
        "Ranked by the total of daily scores ever, "
        "then by fewest moves taken back, then by the lower total time."
    ),
}
_RULES_BY_TIME = {
    Span.DAILY: phrase("Ranked by score, then by time. Equal on both shares a rank."),
    Span.WEEK: phrase(
        "Ranked by the total of daily scores from Monday to Sunday, then by the lower total time."
    ),
    Span.MONTH: phrase(
        "Ranked by the total of daily scores in the month, then by the lower total time."
    ),
    Span.ALL: phrase("Ranked by the total of daily scores ever, then by the lower total time."),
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

    def tie_break(self) -> TieBreak:
        """Uses SQL. A day that has no deal yet will count moves taken back."""
        days = Daily.objects.filter(day__range=(self.first_day or date.min, self._last_day_so_far))
        formats = days.values_list("format", flat=True).distinct()
        kinds = {each >= FIRST_FORMAT_TO_COUNT_TAKEN_BACK for each in formats}
        if False not in kinds:
            return TieBreak.TAKEN_BACK
        return TieBreak.MIXED if True in kinds else TieBreak.TIME

    def rule(self, tie_break: TieBreak) -> Phrase:
        if self.span is Span.RATING:
            return phrase(
                "Ranked by rating, among players who have had %(duels)s rated duels or more. "
                "Equal ratings share a rank.",
                duels=DUELS_TO_BE_LISTED,
            )
        if self.span is Span.STREAKS:
            return phrase(
                "Ranked by the most dailies cleared in a row. Equal streaks share a rank."
            )
        if tie_break is TieBreak.MIXED:
            return phrase(
                "%(rule)s Moves taken back on days from before this rule are left out.",
                rule=_RULES[self.span],
            )
        return (_RULES_BY_TIME if tie_break is TieBreak.TIME else _RULES)[self.span]

    @property
    def _last_day_so_far(self) -> date:
        last = {
            Span.DAILY: self.day,
            Span.WEEK: self.day + timedelta(6 - self.day.weekday()),
            Span.MONTH: self.day.replace(day=monthrange(self.day.year, self.day.month)[1]),
        }.get(self.span, date.max)
        return min(last, clock.today())


def dailies_by_time_alone() -> QuerySet[Daily]:
    return Daily.objects.filter(format__lt=FIRST_FORMAT_TO_COUNT_TAKEN_BACK)


def parse_span(text: str) -> Span:
    if text not in list(Span):
        raise Refused(
            Reason.BAD_OPTION, "The board must be one of: %(choices)s.", choices=", ".join(Span)
        )
    return Span(text)
