"""A finished game's replay, and the solver's review of the line that was last played."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.coaching.analysis import analyst
from games.coaching.blame import store_blame
from games.coaching.disclosing import require_viewable
from games.engine.game import Game, play, replay
from games.engine.moves import Move, parse_log, parse_move
from games.models import Kind
from games.phrases import phrase
from games.play.finding import FoundGame
from games.play.loading import StoredGame, load
from games.runtime.sharing import aside
from games.solver.review import Finding, Review


class Frame(NamedTuple):
    """One step of a replay."""

    move: Move | None
    game: Game
    """The game after the move. The first frame has no move."""


async def replay_of(found: FoundGame, player_id: int | None) -> Iterator[Frame]:
    """A game's frames. Each is worked out as it is read, so read them off the event loop."""
    await require_viewable(found, player_id)
    return _played_frames(await load(found))


async def review_of(found: FoundGame, player_id: int) -> tuple[Review, list[Frame]]:
    """The review, and its winning line as frames unless that is withheld."""
    reason = await require_viewable(found, player_id)
    if reason and found.terms.kind is not Kind.DAILY:
        # Only the ranked attempt is reviewed. Repeats would let a player ask about any position.
        raise reason.refusal()
    stored = await load(found)
    review = await analyst().review(player_id, stored.terms.deal, stored.log, stored.terms.start)
    await store_blame(stored, review)
    if reason and review.version is not None:
        return _without_secrets(review), []
    if not review.line:
        return review, []
    return review, await aside(player_id, lambda: _line_frames(stored, review))


def _without_secrets(review: Review) -> Review:
    """The review as it may be shown while its daily is open: with no better move or line.

    Only the first sentence is replaced. The others draw only on cards that the player had seen.
    """
    lead, *reasons = review.explanation
    later = phrase("The winning line is shown once this daily closes.")
    if review.move is None:
        return review._replace(explanation=(lead, later), line=())
    if review.finding is Finding.LOST_BONUS:
        lead = phrase("This move lost the best score.")
    else:
        lead = phrase("This move lost the game.")
    return review._replace(explanation=(lead, *reasons), line=(), passes=None, advice=later)


def _played_frames(stored: StoredGame) -> Iterator[Frame]:
    game = stored.terms.new_game()
    yield Frame(None, game)
    # An entry at a time, because the whole log would take ten times the memory once parsed.
    for entry in re.finditer(r"\S+", stored.log):
        ((time_ms, move),) = parse_log(entry[0])
        game = play(game, move, time_ms)
        yield Frame(move, game)


def _line_frames(stored: StoredGame, review: Review) -> list[Frame]:
    game = replay(stored.terms.new_game(), parse_log(stored.log)[: review.version or 0])
    frames = [Frame(None, game)]
    for version, move in enumerate(map(parse_move, review.line), game.version + 1):
        # The line is only shown, so it may run past the most moves that a game can store.
        game = play(game._replace(version=0), move, game.time_ms)._replace(version=version)
        frames.append(Frame(move, game))
    return frames
