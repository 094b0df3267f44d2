"""A game as far as it has been replayed, so that it can be carried on from its log's tail."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from games.engine.game import Game, replay
from games.engine.moves import PAUSE, TimedMove, log_text, parse_move
from games.live.store import Entry
from games.play.terms import Terms
from games.runtime.worker import Part

MOVES_ON_THE_LOOP = 300
"""About 3 ms of replaying. More goes to a thread, so that other players' moves do not wait."""

_MOVES_CACHED = 100_000
_WEIGHT_OF_A_DEAL = 20


class Progress(NamedTuple):
    game: Game
    log: str = ""
    """As text, which is a tenth of the memory."""
    last_entry: Entry | None = None

    @property
    def resumes_at(self) -> int:
        """The version to read from. It takes in the last entry, to see that it is still there."""
        return self.game.version - bool(self.last_entry)

    def time_at(self, terms: Terms, at: int) -> int:
        """What the game's clock shows at a moment after its last move."""
        game = self.game
        if game.is_paused or game.is_final:
            return game.time_ms
        return terms.elapsed_ms(at) - self.paused_ms(terms)

    def paused_ms(self, terms: Terms) -> int:
        """The length of all the pauses that have ended."""
        return terms.elapsed_ms(self.last_entry.at) - self.game.time_ms if self.last_entry else 0

    def with_move(self, game: Game, entry: Entry) -> "Progress":
        return Progress(game, f"{self.log} {game.time_ms}:{entry.text}".lstrip(), entry)


def weight_of(game: Game) -> int:
    return _WEIGHT_OF_A_DEAL + game.version


known_progress: Part[LRUCache[str, Progress]] = Part(
    lambda: LRUCache(_MOVES_CACHED, getsizeof=lambda progress: weight_of(progress.game))
)
"""By game id. An entry may be behind the store, or after a restore ahead of it."""


def beginning(terms: Terms) -> Progress:
    return Progress(terms.new_game())


async def carry_on(progress: Progress, terms: Terms, tail: Sequence[Entry]) -> Progress | None:
    """`tail` was read from `resumes_at`. None if the store has gone back in time since."""
    overlap = [progress.last_entry] if progress.last_entry else []
    if tail[: len(overlap)] != overlap:
        return None
    if len(tail) == len(overlap):
        return progress
    log = list(_timed_moves(progress, terms, tail[len(overlap) :]))
    text = f"{progress.log} {log_text(log)}".lstrip()
    return Progress(await replay_aside(progress.game, log), text, tail[-1])


def _timed_moves(progress: Progress, terms: Terms, entries: Sequence[Entry]) -> Iterator[TimedMove]:
    """Stamps of 10 for a pause, 70 for its resume and 75 for a draw give times of 10, 10 and 15."""
    time_ms, is_paused = progress.game.time_ms, progress.game.is_paused
    paused_ms = progress.paused_ms(terms)
    for at, text in entries:
        if is_paused:
            paused_ms = terms.elapsed_ms(at) - time_ms
        else:
            time_ms = terms.elapsed_ms(at) - paused_ms
        # A later release may add words to an entry, after its move.
        move = parse_move(text.partition(" ")[0])
        is_paused = move is PAUSE
        yield TimedMove(time_ms, move)


async def replay_aside(game: Game, log: Sequence[TimedMove]) -> Game:
    if len(log) > MOVES_ON_THE_LOOP:
        return await asyncio.to_thread(replay, game, log)
    return replay(game, log)
