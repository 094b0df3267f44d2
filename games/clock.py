"""This machine's clock and the site's calendar. Ranked times use the store's clock."""

import time
from datetime import UTC, date, datetime, timedelta

from games.days import Calendar

SECOND = 1000
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_calendar = Calendar()


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def monotonic_ms() -> int:
    """A time for measuring intervals, which setting the machine's clock does not change."""
    return time.monotonic_ns() // 1_000_000


def now() -> datetime:
    return to_datetime(now_ms())


def today() -> date:
    return _calendar.day_at(now_ms())


def calendar() -> Calendar:
    return _calendar


def follow(latest: Calendar) -> None:
    """Makes `latest` the calendar that this process goes by."""
    global _calendar
    _calendar = latest


def to_datetime(ms: int) -> datetime:
    return _EPOCH + timedelta(milliseconds=ms)


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(milliseconds=1)


def duration_text(ms: int) -> str:
    """`1:07.3`, or `2:01:07` from an hour up."""
    seconds = ms // SECOND
    if ms >= HOUR:
        return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"{seconds // 60}:{seconds % 60:02}.{ms // 100 % 10}"
