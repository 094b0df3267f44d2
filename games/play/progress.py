"""A game as far as it has been replayed, so that it can be carried on from its log's tail."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from games.engine.game import Game, replay
from games.engine.moves import PAUSE, Move, TimedMove, parse_move
from games.live.store import Entry
from games.play.credit import credit_in, logged_text
from games.play.terms import Terms
from games.runtime.worker import Part

MOVES_ON_THE_LOOP = 300
"""About 3 ms of replaying. More goes to a thread, so that other players' moves do not wait."""

_MOVES_CACHED = 100_000
_WEIGHT_OF_A_DEAL = 20


class Progress(NamedTuple):
    game: Game
    log: str = ""
    """The log as text, which takes a tenth of the memory of parsed moves."""
    last_entry: Entry | None = None

    @property
    def resumes_at(self) -> int:
        """The version to read from. It repeats the last entry, to check that the store has it."""
        return self.game.version - bool(self.last_entry)

    def time_at(self, terms: Terms, at: int) -> int:
        """What the game's clock shows at a moment after its last move."""
        game = self.game
        if game.is_paused or game.is_final:
            return game.time_ms
        return terms.elapsed_ms(at) - self.uncounted_ms(terms)

    def uncounted_ms(self, terms: Terms) -> int:
        """The length of all the pauses that have ended, and all the credit."""
        return terms.elapsed_ms(self.last_entry.at) - self.game.time_ms if self.last_entry else 0

    def with_move(self, game: Game, move: Move, credit_ms: int, entry: Entry) -> "Progress":
        log = f"{self.log} {logged_text(game.time_ms, move, credit_ms)}".lstrip()
        return Progress(game, log, entry)


def weight_of(game: Game) -> int:
    """The room that a game takes in a cache, counted in moves."""
    return _WEIGHT_OF_A_DEAL + game.version


known_progress: Part[LRUCache[str, Progress]] = Part(
    lambda: LRUCache(_MOVES_CACHED, getsizeof=lambda progress: weight_of(progress.game))
)
"""How far this worker has replayed each game, by id.

An entry may be behind the store or, if the store has been restored, ahead of it.
"""


async def carry_on(progress: Progress, terms: Terms, tail: Sequence[Entry]) -> Progress | None:
    """Replays the new entries of `tail`, which was read from `progress.resumes_at`.

    None if the store no longer has the last entry that was replayed, as after a restore.
    """
    overlap = [progress.last_entry] if progress.last_entry else []
    if tail[: len(overlap)] != overlap:
        return None
    if len(tail) == len(overlap):
        return progress
    moves = list(_timed_moves(progress, terms, tail[len(overlap) :]))
    text = " ".join([progress.log, *(logged_text(*each) for each in moves)]).lstrip()
    log = [TimedMove(time_ms, move) for time_ms, move, _ in moves]
    return Progress(await replay_aside(progress.game, log), text, tail[-1])


def _timed_moves(
    progress: Progress, terms: Terms, entries: Sequence[Entry]
) -> Iterator[tuple[int, Move, int]]:
    """Each move's time, the move and its credit.

    Stamps of 10 for a pause, 70 for its resume and 75 for a draw give times of 10, 10 and 15.
    """
    time_ms, is_paused = progress.game.time_ms, progress.game.is_paused
    uncounted_ms = progress.uncounted_ms(terms)
    for at, text in entries:
        move_text, *words = text.split(" ")
        move, gap = parse_move(move_text), terms.elapsed_ms(at) - uncounted_ms - time_ms
        credit_ms = min(credit_in(words), gap) if words else 0
        left_out = gap if is_paused else credit_ms
        time_ms, uncounted_ms = time_ms + gap - left_out, uncounted_ms + left_out
        is_paused = move is PAUSE
        yield time_ms, move, credit_ms


async def replay_aside(game: Game, log: Sequence[TimedMove]) -> Game:
    if len(log) > MOVES_ON_THE_LOOP:
        return await asyncio.to_thread(replay, game, log)
    return replay(game, log)
