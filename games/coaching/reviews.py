"""A finished game's replay, and the solver's review of the line that was last played."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from games.coaching.analysis import analyst
from games.coaching.disclosing import game_at, require_viewable
from games.engine.game import Game, new_game, play
from games.engine.moves import Move, TimedMove, parse_log, parse_move
from games.models import Kind
from games.phrases import phrase
from games.play.finding import FoundGame
from games.play.loading import StoredGame, load
from games.solver.review import Finding, Review


class Frame(NamedTuple):
    move: Move | None
    game: Game
    """After the move."""


async def replay_of(found: FoundGame, player_id: int | None) -> list[Frame]:
    await require_viewable(found, player_id)
    stored = await load(found)
    return await asyncio.to_thread(
        lambda: _frames(new_game(stored.terms.deal), parse_log(stored.log))
    )


async def review_of(found: FoundGame, player_id: int) -> tuple[Review, list[Frame]]:
    """The review, and its winning line as frames unless that is withheld."""
    reason = await require_viewable(found, player_id)
    if reason and found.terms.kind is not Kind.DAILY:
        # Else repeats of an open daily would let anyone ask about any position in it.
        raise reason.refusal()
    stored = await load(found)
    review = await analyst().review(player_id, stored.terms.deal, stored.log)
    if reason and review.version is not None:
        return _without_secrets(review), []
    return review, await asyncio.to_thread(_line_frames, stored, review) if review.line else []


def _without_secrets(review: Review) -> Review:
    verdict = review.explanation
    if review.move and review.finding is Finding.LOST_BONUS:
        verdict = (phrase("This move lost the best score."),)
    elif review.move:
        verdict = (phrase("This move lost the game."),)
    later = phrase("The winning line is shown once this daily closes.")
    return review._replace(explanation=(*verdict, later), line=())


def _line_frames(stored: StoredGame, review: Review) -> list[Frame]:
    there = game_at(stored, review.version or 0)
    return _frames(there, (TimedMove(there.time_ms, parse_move(move)) for move in review.line))


def _frames(game: Game, log: Iterable[TimedMove]) -> list[Frame]:
    frames = [Frame(None, game)]
    for time_ms, move in log:
        game = play(game, move, time_ms)
        frames.append(Frame(move, game))
    return frames
