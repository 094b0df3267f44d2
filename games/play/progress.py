"""A game as far as it has been replayed, so that it can be carried on from its log's tail."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from games.engine.game import Game, new_game, replay
from games.engine.moves import TimedMove, log_text, parse_move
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

    def with_move(self, game: Game, entry: Entry) -> "Progress":
        return Progress(game, f"{self.log} {game.time_ms}:{entry.text}".lstrip(), entry)


def weight_of(game: Game) -> int:
    return _WEIGHT_OF_A_DEAL + game.version


known_progress: Part[LRUCache[str, Progress]] = Part(
    lambda: LRUCache(_MOVES_CACHED, getsizeof=lambda progress: weight_of(progress.game))
)
"""By game id. An entry may be behind the store, or after a restore ahead of it."""


def beginning(terms: Terms) -> Progress:
    return Progress(new_game(terms.deal))


async def carry_on(progress: Progress, terms: Terms, tail: Sequence[Entry]) -> Progress | None:
    """`tail` was read from `resumes_at`. None if the store has gone back in time since."""
    overlap = [progress.last_entry] if progress.last_entry else []
    if tail[: len(overlap)] != overlap:
        return None
    if len(tail) == len(overlap):
        return progress
    # A later release may add words to an entry, after its move.
    log = [
        TimedMove(terms.elapsed_ms(at), parse_move(text.partition(" ")[0]))
        for at, text in tail[len(overlap) :]
    ]
    text = f"{progress.log} {log_text(log)}".lstrip()
    return Progress(await replay_aside(progress.game, log), text, tail[-1])


async def replay_aside(game: Game, log: Sequence[TimedMove]) -> Game:
    if len(log) > MOVES_ON_THE_LOOP:
        return await asyncio.to_thread(replay, game, log)
    return replay(game, log)
