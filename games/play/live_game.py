"""The authority over one game: checks each move, stores it, and only then accepts it."""

from time import perf_counter

from games.engine.game import Game, Status, accept, check, replay
from games.engine.moves import FINISH, Move
from games.engine.rules import RULE_SETS
from games.engine.snapshot import Snapshot, snapshot, waiting_snapshot
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.store import Agenda, Append
from games.play.loading import StoredGame, load_game, remember_ending
from games.play.terms import game_key
from games.races.records import race_key
from games.refusals import Reason, Refused
from games.runtime import metrics


class LiveGame:
    """Keeps the position in memory, so a move costs one append however long the log is."""

    __slots__ = ("_key", "_now", "_store", "game", "terms")

    def __init__(self, stored: StoredGame) -> None:
        self.terms, self.game, self._now = stored.terms, stored.game, stored.read_at
        self._key = game_key(stored.terms.id)
        self._store = live_store()

    @property
    def version(self) -> int:
        return self.game.version if self.game else 0

    def snapshot(self) -> Snapshot:
        return snapshot(self.game) if self.game else waiting_snapshot(RULE_SETS[self.terms.rules])

    def elapsed_ms(self) -> int:
        """By the store's clock, when it was last heard."""
        if self.game is None:
            return 0
        return self.game.time_ms if self.game.is_final else self.terms.elapsed_ms(self._now)

    async def move(self, version: int, move: Move) -> None:
        began = perf_counter()
        try:
            await self._try_move(version, move)
        except Refused as refusal:
            if refusal.reason is Reason.UNAVAILABLE:
                raise
            # What is in memory may be behind: another tab has moved, or the race has started.
            await self.refresh()
            await self._try_move(version, move)
        metrics.MOVES.inc()
        metrics.MOVE_SECONDS.observe(perf_counter() - began)

    async def refresh(self) -> None:
        """Catches up with the store, and closes the game if its time is up."""
        await self._catch_up()
        if self._now >= self.terms.closes_at:
            await self.close()

    async def close(self) -> None:
        """Finishes the game with its present score, whatever its owner is doing."""
        while self.game and not self.game.is_final:
            if not await self._append(self.game, FINISH, before=0):
                await self._catch_up()

    async def _catch_up(self) -> None:
        if self.game:
            if self.game.is_final:
                return
            self._now, tails = await self._store.read({self._key: self.game.version})
            if (tail := tails.get(self._key)) and tail.version >= self.game.version:
                self.game = replay(self.game, self.terms.timed(tail.entries))
                return
        stored = await load_game(self.terms.id)
        self.terms, self.game, self._now = stored.terms, stored.game, stored.read_at

    async def _try_move(self, version: int, move: Move) -> None:
        if self.game is None:
            raise Refused(Reason.NOT_STARTED, "The race has not started yet.")
        if version != self.game.version or not await self._append(
            self.game, move, self.terms.closes_at
        ):
            raise Refused(Reason.STALE, "The game has moved on since that move was made.")

    async def _append(self, game: Game, move: Move, before: int) -> bool:
        outcome = check(game, move)
        is_ending = outcome.status is not Status.PLAYING
        at = await self._store.append(Append(self._key, game.version, move.text, before, is_ending))
        if at is None:
            return False
        self.game, self._now = accept(game, outcome, self.terms.elapsed_ms(at)), at
        if is_ending:
            remember_ending(self.terms.id, self.game, move)
            broadcasts().announce_here(Agenda.RESULTS)
        if self.terms.race:
            broadcasts().announce(race_key(self.terms.race))
        return True
