"""The authority over one game: checks each move, stores it, and only then accepts it."""

import math
from time import perf_counter

from games.engine.game import Game, Status, accept, check
from games.engine.moves import CLOCK_MOVES, FINISH, Move
from games.engine.rules import RULE_SETS
from games.engine.snapshot import Snapshot, snapshot, waiting_snapshot
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.steady_clock import SteadyClock
from games.live.store import Agenda, Append, Entry
from games.play import credit
from games.play.loading import StoredGame, load_game, read_live
from games.play.progress import Progress, known_progress
from games.play.terms import Header, game_key, header_text
from games.refusals import Reason, Refused
from games.runtime import metrics


class LiveGame:
    """Keeps the position in memory, so a move costs one append however long the log is."""

    __slots__ = ("_clock", "_key", "_progress", "_store", "now", "terms")

    def __init__(self, stored: StoredGame) -> None:
        self._key = game_key(stored.terms.id)
        self._store = live_store()
        # However far the store's clock goes back, this game's runs on.
        self._clock = SteadyClock(longest_lead=math.inf)
        self._take(stored)

    @property
    def game(self) -> Game | None:
        """None until the game starts."""
        return self._progress.game if self._progress else None

    @property
    def version(self) -> int:
        return self.game.version if self.game else 0

    @property
    def is_final(self) -> bool:
        return self.game is not None and self.game.is_final

    def snapshot(self) -> Snapshot:
        game = self.game
        return snapshot(game) if game else waiting_snapshot(RULE_SETS[self.terms.rules])

    def elapsed_ms(self) -> int:
        """The time on the game's clock, as of the last answer from the store."""
        return self._progress.time_at(self.terms, self.now) if self._progress else 0

    async def move(self, version: int, move: Move, waited_ms: int = 0) -> bool:
        """Makes a move. Says whether it turned up an unseen card, in a game that credits the wait.

        `waited_ms` is the wait for the card that the move before turned up, as the server measured
        it.
        """
        began = perf_counter()
        try:
            before = await self._try_move(version, move, waited_ms)
        except Refused as refusal:
            if refusal.reason is Reason.UNAVAILABLE:
                raise
            # What is in memory may be behind: another tab has moved, or the game has started.
            await self.refresh()
            before = await self._try_move(version, move, waited_ms)
        metrics.MOVES.inc()
        metrics.MOVE_SECONDS.observe(perf_counter() - began)
        return self.terms.credits_waits and (self.game or before).seen != before.seen

    async def refresh(self) -> None:
        """Catches up with the store, and closes the game if its time is up."""
        await self._catch_up()
        await self.close_if_late()

    async def close_if_late(self) -> None:
        if self.now >= self.terms.closes_at:
            await self.close()

    async def close(self) -> None:
        """Finishes the game, whatever its owner is doing."""
        while self._progress and not self.is_final:
            if not await self._append(self._progress, FINISH, before=0):
                await self._catch_up()
            elif self.terms.topic:
                broadcasts().announce(self._key)

    def remember(self) -> None:
        """Spares this worker a replay when it next loads the game."""
        if self._progress and self._progress.last_entry:
            known_progress()[self.terms.id] = self._progress

    def _take(self, stored: StoredGame) -> None:
        self.terms, self._progress = stored.terms, stored.progress
        last_move_at = 0
        if progress := stored.progress:
            last_move_at = progress.last_entry.at if progress.last_entry else self.terms.started_at
        self.now = self._clock.hear(max(stored.read_at, last_move_at))

    async def _catch_up(self) -> None:
        if not self.is_final:
            stored = await read_live(self.terms, self._progress) if self.terms.deck else None
            self._take(stored or await load_game(self.terms.id))

    async def _try_move(self, version: int, move: Move, waited_ms: int) -> Game:
        """Gives the game as it was before the move."""
        progress = self._progress
        if progress is None:
            raise Refused(Reason.NOT_STARTED, "The race has not started yet.")
        if not self.terms.can_pause and move in CLOCK_MOVES and not progress.game.is_final:
            raise Refused(
                Reason.CANNOT_PAUSE, "This game cannot be paused. Its clock runs until it ends."
            )
        if version != progress.game.version or not await self._append(
            progress, move, self.terms.closes_at, min(waited_ms, credit.MOST_MS)
        ):
            raise Refused(Reason.STALE, "The game has moved on since that move was made.")
        return progress.game

    async def _append(self, progress: Progress, move: Move, before: int, owed_ms: int = 0) -> bool:
        """Checks, stores and accepts a move. False if the log has grown or the time is up.

        The store takes the move only before the time `before`, or at any time if that is 0.
        `owed_ms` is the credit that the move should carry.
        """
        game, terms = progress.game, self.terms
        outcome = check(game, move)
        # A stuck game that is paused or resumed has no new result to save.
        is_ending = outcome.status is not Status.PLAYING and move not in CLOCK_MOVES
        is_final = is_ending and outcome.status is not Status.STUCK
        header = header_text(Header(terms, is_final=True)) if is_final else ""
        text, least = credit.entry_text(move, owed_ms), self._clock.at_least()
        at = await self._store.append(
            Append(self._key, game.version, text, before, is_ending, header, not_before=least)
        )
        if at is None:
            return False
        time_ms = progress.time_at(terms, at)
        credit_ms = min(owed_ms, time_ms - game.time_ms) if owed_ms else 0
        after = accept(game, outcome, time_ms - credit_ms)
        self._progress, self.now = progress.with_move(after, move, credit_ms, Entry(at, text)), at
        self._clock.hear(at)
        if is_ending:
            self.remember()
            broadcasts().announce_here(Agenda.RESULTS)
        if terms.topic:
            broadcasts().announce(terms.topic)
        return True
