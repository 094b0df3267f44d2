"""A race in the live store, with all its games, kept up to date by reading only what is new."""

import asyncio

from games.engine.deals import Deal
from games.engine.game import Game, new_game, replay
from games.engine.moves import TimedMove
from games.engine.rules import RULE_SETS
from games.live.current import live_store
from games.live.presence import Attendance, attendance
from games.play.terms import game_key
from games.races.ghosts import ghost_log
from games.races.ranking import Phase, phase, standings
from games.races.records import StoredRoom, parse_room, race_key, race_terms, read_room
from games.races.summary import Summary


class LiveRace:
    def __init__(self, stored: StoredRoom) -> None:
        self.room, self.version, self.now = stored
        self.games: dict[int, Game] = {}
        self.attendance = Attendance()
        self._ghost_logs: dict[int, list[TimedMove]] = {}

    @classmethod
    async def load(cls, code: str) -> "LiveRace | None":
        stored = await read_room(code)
        race = cls(stored) if stored else None
        return race if race and await race.refresh() else None

    @property
    def phase(self) -> Phase:
        return phase(self.room, self.games, self.now)

    def summary(self) -> Summary:
        return Summary(self.room, self.phase, standings(self.room, self.games), self.attendance)

    async def refresh(self) -> bool:
        """False once the room has left the live store."""
        key = race_key(self.room.code)
        playing = {game_key(e.game or ""): e for e in self.room.people if e.seat in self.games}
        since = {game: self.games[entrant.seat].version for game, entrant in playing.items()}
        (self.now, tails), self.attendance = await asyncio.gather(
            live_store().read({key: self.version, **since}), attendance(self.room.code)
        )
        if key not in tails:
            return False
        if tails[key].header:
            self.room, self.version = parse_room(tails[key].header), tails[key].version
        for game, entrant in playing.items():
            if game in tails and tails[game].entries:
                log = race_terms(self.room, entrant).timed(tails[game].entries)
                self.games[entrant.seat] = replay(self.games[entrant.seat], log)
        if self.room.starts_at is None or self.now < self.room.starts_at:
            return True
        if not self.games:
            self._deal()
            return await self.refresh()
        self._move_ghosts(self.now - self.room.starts_at)
        return True

    def _deal(self) -> None:
        room = self.room
        game = new_game(Deal.of(RULE_SETS[room.rules], room.deck))
        self.games = {entrant.seat: game for entrant in room.entrants}
        self._ghost_logs = {e.seat: ghost_log(room, e) for e in room.entrants if not e.is_person}

    def _move_ghosts(self, elapsed_ms: int) -> None:
        # Once the people are done, nobody need watch the ghosts play out the rest.
        until = self.room.limit_ms if self.phase is Phase.OVER else elapsed_ms
        for seat, log in self._ghost_logs.items():
            game = self.games[seat]
            due = (timed for timed in log[game.version :] if timed.time_ms <= until)
            self.games[seat] = replay(game, due)
