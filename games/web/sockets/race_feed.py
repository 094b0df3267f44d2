"""A race's feed: read once and written out once, for all its racers and spectators here."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from time import monotonic

import orjson
from django.utils.translation import get_language

from games import clock
from games.live.feeds import Feed, watch
from games.players.directory import NAMES_TOPIC, Listings, directory
from games.races.archive import archived_race
from games.races.hiding import Hidden, hidden_in, without
from games.races.naming import ids_shown
from games.races.ranking import Phase
from games.races.room_codes import room_key
from games.races.running import LiveRace, follow_race
from games.races.summary import Summary
from games.web.race_json import Extras, for_everyone, for_viewer, read_extras

_POLL_SECONDS = 2.0
_GHOST_POLL_SECONDS = 0.2
# A small race's moves are pushed as they come, and a large one's gathered.
_GAP_PER_RACER = 0.004
_LONGEST_GAP_SECONDS = 0.08
_PROGRESS_FIELDS = 6
"""How many of a standing's fields a `progress` message has. Clients unpack exactly this many."""


@dataclass(frozen=True, kw_only=True)
class RaceUpdate:
    summary: Summary
    listings: Listings
    extras: Extras
    clock_offset_ms: float = field(compare=False)
    _texts_by_language: dict[str | None, str] = field(default_factory=dict, compare=False)

    @property
    def now(self) -> int:
        """The store's time."""
        return round(monotonic() * 1000 + self.clock_offset_ms)

    @cached_property
    def roster(self) -> object:
        """Everything but the racers' progress. While it is unchanged, `progress` says enough."""
        summary = self.summary
        credited = {each.seat: each.credit_ms for each in summary.standings if each.credit_ms}
        return summary.room, summary.phase, summary.attendance, self.listings, self.extras, credited

    @cached_property
    def progress_text(self) -> str:
        rows = [standing[:_PROGRESS_FIELDS] for standing in self.summary.standings]
        return orjson.dumps({"type": "progress", "standings": rows}).decode()

    def race_text(self, player_id: int | None) -> str:
        own = {
            "type": "race",
            "now": self.now,
            **for_viewer(self.summary, self.listings, player_id),
        }
        # Splices two JSON objects into one, so that the large shared part is encoded only once.
        return f"{orjson.dumps(own)[:-1].decode()},{self._shared_text()[1:]}"

    def _shared_text(self) -> str:
        language = get_language()
        if language not in self._texts_by_language:
            text = orjson.dumps(for_everyone(self.summary, self.listings, self.extras)).decode()
            self._texts_by_language[language] = text
        return self._texts_by_language[language]


class _RaceSource:
    def __init__(self, code: str) -> None:
        self.topics = room_key(code), NAMES_TOPIC
        self.gap_seconds = _LONGEST_GAP_SECONDS
        self._code = code
        self._archived: Summary | None = None
        self._hidden: Hidden = frozenset()
        self._extras = Extras()

    async def read(self) -> tuple[RaceUpdate, float]:
        if race := None if self._archived else await follow_race(self._code):
            return await self._update(race.summary(), race.now), _seconds_to_next_change(race)
        self._archived = self._archived or await archived_race(self._code)
        return await self._update(self._archived, clock.now_ms()), _POLL_SECONDS

    async def _update(self, summary: Summary, now: int) -> RaceUpdate:
        offset = now - monotonic() * 1000
        self.gap_seconds = min(_LONGEST_GAP_SECONDS, _GAP_PER_RACER * len(summary.standings))
        listings = await directory().watch(ids_shown(summary.room))
        if summary.phase is Phase.OVER:  # Not while it runs, when this is read many times a second.
            self._hidden = await hidden_in(summary, self._hidden)
        self._extras = await read_extras(summary, self._extras)
        shown = without(summary, self._hidden)
        return RaceUpdate(
            summary=shown, listings=listings, extras=self._extras, clock_offset_ms=offset
        )


def watch_race(code: str) -> AbstractContextManager[Feed[RaceUpdate]]:
    return watch(room_key(code), lambda: _RaceSource(code))


def _seconds_to_next_change(race: LiveRace) -> float:
    """When to read again unprompted: nothing announces the start, the limit or a ghost's moves."""
    room, phase = race.room, race.phase
    if room.starts_at is None or phase is Phase.OVER:
        return _POLL_SECONDS
    if phase is Phase.COUNTDOWN:
        return min(_POLL_SECONDS, (room.starts_at - race.now) / 1000)
    poll = _GHOST_POLL_SECONDS if len(room.people) < len(room.entrants) else _POLL_SECONDS
    return min(poll, (room.starts_at + room.limit_ms - race.now) / 1000)
