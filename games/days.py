"""Which daily is today's, and when each one ends, on a site that may have changed its time zone.

A day ends at midnight in the site's zone. A change of zone never turns the date back, and never
ends a day sooner than it was going to. For example, on the 2nd at 20:00 UTC:

- To Auckland, where it is the 3rd already. The 3rd becomes today at once. The 2nd stays open beside
  it until midnight UTC. Both were *cut short*, so missing them breaks no streak.
- To Los Angeles, where it is noon. The 2nd goes on until midnight there, and lasts 32 hours.
"""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

_DAY = timedelta(days=1)


class _Era(NamedTuple):
    """The time for which a site has one zone."""

    since: int
    zone: tzinfo
    first_day: date
    """The day that was today when the era began."""

    def day_at(self, ms: int) -> date:
        return max(self.first_day, datetime.fromtimestamp(ms // 1000, self.zone).date())

    def midnight_after(self, day: date) -> int:
        # Where the clocks skip midnight this is the moment they jump, and where they repeat it,
        # the first of the two.
        return int(datetime.combine(day + _DAY, time(), self.zone).timestamp()) * 1000


class Calendar:
    def __init__(self, changes: Iterable[tuple[int, tzinfo]] = ()) -> None:
        """Takes each change of zone with its time in ms, in order. Before the first, it is UTC."""
        self._eras = [_Era(0, UTC, date.min)]
        self._ends: dict[date, int] = {}
        self.cut_short: set[date] = set()
        for since, zone in changes:
            self._change(since, zone)

    @property
    def zone(self) -> tzinfo:
        return self._eras[-1].zone

    def day_at(self, ms: int) -> date:
        return next(era for era in reversed(self._eras) if era.since <= ms).day_at(ms)

    def gives_way_at(self, day: date) -> int:
        """When a later day becomes today."""
        era = next(era for era in reversed(self._eras) if era.first_day <= day)
        return max(era.since, era.midnight_after(day))

    def ends_at(self, day: date) -> int:
        """Until when an attempt at the day can begin."""
        return max(self.gives_way_at(day), self._ends.get(day, 0))

    def _change(self, since: int, zone: tzinfo) -> None:
        day = self._eras[-1].day_at(since)
        self._ends[day], was_to_give_way_at = self.ends_at(day), self.gives_way_at(day)
        self._eras.append(era := _Era(since, zone, day))
        if self.gives_way_at(day) < was_to_give_way_at:
            days_ahead = (era.day_at(since) - day).days
            self.cut_short.update(day + count * _DAY for count in range(days_ahead + 1))
