"""Keeps time running forwards when the clock that it comes from is set back."""

from games import clock

LONGEST_LEAD_MS = 15 * clock.MINUTE
"""A step back longer than this is followed, as a correction. Otherwise a clock that was once set a
year ahead would keep the store in the future for good."""

_RATE = 0.998  # A little slow, so that the real clock catches up: a minute in eight hours.


class SteadyClock:
    """Runs on from the latest time that it has heard, by this machine's monotonic clock."""

    __slots__ = ("_heard", "_heard_at", "_longest_lead")

    def __init__(self, longest_lead: float = LONGEST_LEAD_MS) -> None:
        self._longest_lead = longest_lead
        self._heard, self._heard_at = 0, clock.monotonic_ms()

    def at_least(self) -> int:
        """The earliest that the time can now be: the last reading, plus what has passed since."""
        return self._heard + int((clock.monotonic_ms() - self._heard_at) * _RATE)

    def hear(self, now: int) -> int:
        """Takes in a reading, and gives the time to use in its place."""
        least = self.at_least()
        if 0 <= least - now <= self._longest_lead:
            return least
        self._heard, self._heard_at = now, clock.monotonic_ms()
        return now
