"""A race's feed: read once and written out once, for all its racers and spectators here."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

import orjson

from games import clock
from games.live.feeds import Feed, watch
from games.races.archive import archived_race
from games.races.live_race import LiveRace
from games.races.ranking import Phase
from games.races.records import race_key
from games.races.summary import Summary

_POLL_SECONDS = 2.0
_GHOST_POLL_SECONDS = 0.2
_ARCHIVED_POLL_SECONDS = 600.0


@dataclass(frozen=True)
class RaceUpdate:
    summary: Summary
    clock_offset_ms: float = field(compare=False)

    @property
    def now(self) -> int:
        """The store's time."""
        return round(monotonic() * 1000 + self.clock_offset_ms)

    @cached_property
    def roster(self) -> int:
        """Changes with anything but the racers' progress."""
        summary = self.summary
        return hash((orjson.dumps(summary.room), summary.phase, summary.attendance))

    @cached_property
    def progress_text(self) -> str:
        rows = [tuple(standing) for standing in self.summary.standings]
        return orjson.dumps({"type": "progress", "standings": rows}).decode()

    def race_text(self, player_id: int | None) -> str:
        own = orjson.dumps({"type": "race", "now": self.now, **self.summary.for_viewer(player_id)})
        return f"{own[:-1].decode()},{self._shared_text[1:]}"

    @cached_property
    def _shared_text(self) -> str:
        return orjson.dumps(self.summary.for_everyone()).decode()


class _RaceSource:
    gap_seconds = 0.08

    def __init__(self, code: str) -> None:
        self.topic = race_key(code)
        self._code = code
        self._race: LiveRace | None = None

    async def read(self) -> tuple[RaceUpdate, float]:
        if not (self._race and await self._race.refresh()):
            self._race = await LiveRace.load(self._code)
        if self._race is None:
            return _update(await archived_race(self._code), clock.now_ms()), _ARCHIVED_POLL_SECONDS
        return _update(self._race.summary(), self._race.now), _seconds_to_next_change(self._race)


def watch_race(code: str) -> AbstractContextManager[Feed[RaceUpdate]]:
    return watch(race_key(code), lambda: _RaceSource(code))


def _update(summary: Summary, now: int) -> RaceUpdate:
    return RaceUpdate(summary, now - monotonic() * 1000)


def _seconds_to_next_change(race: LiveRace) -> float:
    """The start, the limit and a ghost's moves come with no broadcast."""
    room, phase = race.room, race.phase
    if room.starts_at is None or phase is Phase.OVER:
        return _POLL_SECONDS
    if phase is Phase.COUNTDOWN:
        return min(_POLL_SECONDS, (room.starts_at - race.now) / 1000)
    poll = _GHOST_POLL_SECONDS if len(room.people) < len(room.entrants) else _POLL_SECONDS
    return min(poll, (room.starts_at + room.limit_ms - race.now) / 1000)
