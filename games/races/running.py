"""Follows a race in the live store from the tails of its logs.

A worker has one follower for a race, which sockets, requests and deadlines all share. So each move
is replayed here once, and looking at an idle race costs the same however long its logs are.
"""

import asyncio
from bisect import bisect_right
from dataclasses import dataclass
from operator import attrgetter

from cachetools import TTLCache

from games.engine.deals import Deal
from games.engine.game import Game, new_game, play
from games.engine.moves import FINISH, TimedMove
from games.engine.rules import RULE_SETS
from games.live.current import live_store
from games.live.presence import Attendance, attendance
from games.live.store import Tail
from games.play.finding import find_saved_game
from games.play.loading import load
from games.play.progress import replay_aside, timed_moves
from games.play.terms import game_key
from games.races.ghosts import ghost_log
from games.races.racers_games import terms_for
from games.races.ranking import Games, Phase, phase, standings
from games.races.room import Entrant, Room
from games.races.room_text import parse_room, room_key
from games.races.summary import Summary
from games.runtime.worker import Part

_RACES_FOLLOWED = 2000
_FOLLOWED_SECONDS = 120


@dataclass(frozen=True, slots=True, kw_only=True)
class LiveRace:
    """A race at one moment of the store's clock."""

    room: Room
    version: int
    games: Games
    attendance: Attendance
    now: int

    @property
    def phase(self) -> Phase:
        return phase(self.room, self.games, self.now)

    def summary(self) -> Summary:
        return Summary(
            room=self.room,
            phase=self.phase,
            standings=standings(self.room, self.games),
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
        self._turn = asyncio.Lock()
        self._forget()

    async def catch_up(self) -> LiveRace | None:
        async with self._turn:
            return await self._read()

    def _forget(self) -> None:
        self._room: Room | None = None
        self._version = 0
        self._games: dict[int, Game] = {}
        self._ghost_logs: dict[int, list[TimedMove]] = {}

    async def _read(self) -> LiveRace | None:
        people = self._room.people if self._room and self._games else []
        racers = {game_key(each.game or ""): each for each in people}
        since = {key: self._games[each.seat].version for key, each in racers.items()}
        since[self._key] = self._version
        (now, tails), present = await asyncio.gather(
            live_store().read(since), attendance(self._key)
        )
        if self._key not in tails:
            self._forget()
            return None
        if any(tail.version < since[key] for key, tail in tails.items()):
            self._forget()  # A restore has taken the store back in time.
            return await self._read()
        if header := tails[self._key].header:
            self._room, self._version = parse_room(header), tails[self._key].version
        room = self._room
        assert room is not None
        if room.starts_at is not None and now >= room.starts_at and not self._games:
            self._deal(room)
            return await self._read()
        for key, entrant in racers.items():
            self._games[entrant.seat] = await self._racers_game(room, entrant, tails.get(key))
        await self._move_ghosts(room, now)
        return LiveRace(
            room=room, version=self._version, games=dict(self._games), attendance=present, now=now
        )

    def _deal(self, room: Room) -> None:
        game = new_game(Deal.of(RULE_SETS[room.rules], room.deck))
        self._games = {entrant.seat: game for entrant in room.entrants}
        self._ghost_logs = {e.seat: ghost_log(room, e) for e in room.entrants if not e.is_person}

    async def _racers_game(self, room: Room, entrant: Entrant, tail: Tail | None) -> Game:
        game = self._games[entrant.seat]
        if tail and tail.entries:
            return await replay_aside(game, timed_moves(terms_for(room, entrant), tail.entries))
        if tail or game.is_final:
            return game
        # It has left the live store, after a long outage, or was lost.
        found = await find_saved_game(entrant.game or "")
        return (found and (await load(found)).game) or play(game, FINISH, game.time_ms)

    async def _move_ghosts(self, room: Room, now: int) -> None:
        # Once the people are done, nobody need watch the ghosts play out the rest.
        is_over = phase(room, self._games, now) is Phase.OVER
        until = room.limit_ms if is_over else now - (room.starts_at or now)
        for seat, log in self._ghost_logs.items():
            game, due = self._games[seat], bisect_right(log, until, key=attrgetter("time_ms"))
            self._games[seat] = await replay_aside(game, log[game.version : due])


_followers: Part[TTLCache[str, _Follower]] = Part(
    lambda: TTLCache(_RACES_FOLLOWED, _FOLLOWED_SECONDS)
)
