"""Follows a race in the live store from the tails of its logs.

A worker has one follower for a race, which sockets, requests and deadlines all share. So each move
is replayed here once, and looking at an idle race costs the same however long its logs are.
"""

import asyncio
import math
from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from cachetools import TTLCache

from games.engine.deals import Deal
from games.engine.game import Game, new_game, play, result_of
from games.engine.moves import FINISH, TimedMove
from games.engine.rules import RULE_SETS
from games.live.current import live_store
from games.live.damage import unless_damaged
from games.live.presence import Attendance, attendance
from games.live.steady_clock import SteadyClock
from games.live.store import Tail
from games.play.credit import credit_by
from games.play.finding import find_saved_game
from games.play.loading import load
from games.play.progress import Progress, carry_on, replay_aside
from games.play.terms import Terms, game_key
from games.races.attending import with_host_nearby
from games.races.ghosts import ghost_log
from games.races.racers_games import terms_for
from games.races.ranking import Credits, Games, Phase, ghost_time, idle_times, phase, standings
from games.races.room import Entrant, Room
from games.races.room_codes import room_key
from games.races.room_store import room_from
from games.races.summary import Summary
from games.runtime.batcher import Batcher
from games.runtime.worker import Part

_RACES_FOLLOWED = 2000
_FOLLOWED_SECONDS = 120


@dataclass(frozen=True, slots=True, kw_only=True)
class LiveRace:
    """A race at one moment of the store's clock."""

    room: Room
    version: int
    games: Games
    credited: Credits
    attendance: Attendance
    now: int

    @property
    def phase(self) -> Phase:
        return phase(self.room, self.games, self.now)

    @property
    def idle_ms(self) -> dict[int, int]:
        return idle_times(self.room, self.games, self.credited, self.now)

    def is_done(self, entrant: Entrant) -> bool:
        return bool(self.games) and self.games[entrant.seat].is_final

    def summary(self) -> Summary:
        return Summary(
            room=self.room,
            phase=self.phase,
            standings=standings(self.room, self.games, self.credited),
            attendance=self.attendance,
        )


async def follow_race(code: str) -> LiveRace | None:
    """None if the room is not in the live store."""
    followers = _followers()
    follower = followers[code] = followers.get(code) or _Follower(code)
    race = await follower.catch_up()
    if race is None:
        followers.pop(code, None)
    return race


class _Follower:
    def __init__(self, code: str) -> None:
        self._key = room_key(code)
        # However far the store's clock goes back, a race does not return to its countdown.
        self._clock = SteadyClock(longest_lead=math.inf)
        # Those who ask during one reading share the next, and its failure.
        self._readings: Batcher[None, LiveRace | None] = Batcher(self._read_for_all)
        self._forget()

    async def catch_up(self) -> LiveRace | None:
        return await self._readings.submit(None)

    async def _read_for_all(self, askers: list[None]) -> list[LiveRace | None]:
        return [await self._read()] * len(askers)

    def _forget(self) -> None:
        self._room: Room | None = None
        self._version = 0
        self._racers: dict[Entrant, Progress] = {}
        self._credited: dict[int, int] = {}
        self._ghosts: dict[int, tuple[Game, list[TimedMove]]] = {}

    async def _read(self) -> LiveRace | None:
        since = {
            game_key(each.game or ""): known.resumes_at for each, known in self._racers.items()
        }
        (now, tails), present = await asyncio.gather(
            live_store().read(since | {self._key: self._version}), attendance(self._key)
        )
        if self._key not in tails:
            self._forget()
            return None
        now = self._clock.hear(now)
        version, header, _ = tails[self._key]
        has_gone_back = version < self._version
        if header or self._room is None:
            self._room, self._version = await room_from(self._key, header), version
        if (room := self._room) is None:
            return await self._read()
        if has_gone_back or not await self._move_racers(room, tails):
            self._forget()  # The store has lost writes, or been restored.
            return await self._read()
        is_dealt = len(self._racers) == len(room.people)  # A latecomer can sit at the last instant.
        if room.starts_at is not None and now >= room.starts_at and not is_dealt:
            async with unless_damaged(self._key):
                self._deal(room)
            return await self._read()
        games = {entrant.seat: progress.game for entrant, progress in self._racers.items()}
        games |= await self._move_ghosts(room, phase(room, games, now), now)
        present = await with_host_nearby(room, present)
        return LiveRace(
            room=room,
            version=version,
            games=games,
            credited=dict(self._credited),
            attendance=present,
            now=now,
        )

    def _deal(self, room: Room) -> None:
        game = new_game(Deal.of(RULE_SETS[room.rules], room.deck))
        self._racers = dict.fromkeys(room.people, Progress(game))
        ghosts = (entrant for entrant in room.entrants if not entrant.is_person)
        self._ghosts = {ghost.seat: (game, ghost_log(room, ghost)) for ghost in ghosts}

    async def _move_racers(self, room: Room, tails: dict[str, Tail]) -> bool:
        """False if a log no longer has the moves that were read from it."""
        for entrant, known in self._racers.items():
            key = game_key(entrant.game or "")
            if (tail := tails.get(key)) is None:
                progress: Progress | None = (
                    known if known.game.is_final else await _missing_game(entrant, known)
                )
            else:
                progress = None
                async with unless_damaged(key):
                    progress = await carry_on(known, terms_for(room, entrant), tail.entries)
            if progress is None:
                return False
            if progress is not known:
                self._racers[entrant] = progress
                self._credited[entrant.seat] = _credit_of(progress, terms_for(room, entrant))
        return True

    async def _move_ghosts(self, room: Room, race_phase: Phase, now: int) -> dict[int, Game]:
        until = ghost_time(room, race_phase, now)
        for seat, (game, log) in self._ghosts.items():
            due = bisect_right(log, until, key=attrgetter("time_ms"))
            if due < game.version:  # The ghost moved on before this worker heard of a stop.
                game = new_game(game.deal)
            self._ghosts[seat] = await replay_aside(game, log[game.version : due]), log
        return {seat: game for seat, (game, _) in self._ghosts.items()}


def _credit_of(progress: Progress, terms: Terms) -> int:
    if progress.game.is_final:
        return credit_by(progress.log, result_of(progress.game).version)
    return progress.uncounted_ms(terms)  # A race has no pause, so all of that is credit.


async def _missing_game(entrant: Entrant, known: Progress) -> Progress:
    """The progress of a game that is missing from the live store.

    After a long outage it may be in SQL. If not it was lost, and counts as finished where it stood.
    """
    found = await find_saved_game(entrant.game or "")
    saved = (await load(found)).progress if found else None
    return saved or Progress(play(known.game, FINISH, known.game.time_ms))


_followers: Part[TTLCache[str, _Follower]] = Part(
    lambda: TTLCache(_RACES_FOLLOWED, _FOLLOWED_SECONDS)
)
