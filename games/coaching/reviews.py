"""A finished game's replay and review, and starting again from a point in it."""

from collections.abc import Iterable

from games.coaching.analysis import analyst
from games.coaching.withholding import Withheld, require_disclosable, withheld
from games.engine.game import Game, new_game, play, replay
from games.engine.moves import Move, TimedMove, move_label, parse_move
from games.engine.snapshot import snapshot
from games.models import Kind, Result
from games.play import attempts
from games.play.helped import was_helped
from games.play.loading import StoredGame
from games.play.ownership import is_owner
from games.play.practice import start_practice
from games.play.terms import Terms
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.review import Finding

Frame = dict[str, object]


async def require_viewable(stored: StoredGame, player_id: int | None) -> Withheld | None:
    """Refuses unless this visitor may see the replay. Gives what is withheld from them even so."""
    if not stored.is_final:
        raise Refused(Reason.NOT_OVER, "This game is not over yet. Its review opens when it is.")
    reason = await withheld(stored.terms.cards, player_id)
    is_own = await is_owner(stored.terms, player_id)
    if reason and not (is_own and reason is Withheld.OPEN_DAILY):
        raise Refused(Reason.WITHHELD, reason.value)
    hidden = Result.objects.filter(game_id=stored.terms.id, hidden=True)
    if not is_own and await sql(hidden.exists)():
        raise Refused(Reason.NOT_FOUND, "This result has been hidden.")
    return reason


def frames(game: Game, log: Iterable[TimedMove]) -> list[Frame]:
    """The game as its player saw it, before the moves and after each."""
    shown = [_frame(game, None)]
    for time_ms, move in log:
        game = play(game, move, time_ms)
        shown.append(_frame(game, move))
    return shown


def _frame(game: Game, move: Move | None) -> Frame:
    return {
        "move": move and move.text,
        "label": move_label(move) if move else "",
        "time_ms": game.time_ms,
        "state": snapshot(game),
    }


async def review_of(stored: StoredGame, player_id: int) -> dict[str, object]:
    reason = await require_viewable(stored, player_id)
    if reason and stored.terms.kind is not Kind.DAILY:
        # Else repeats of an open daily would let anyone ask about any position in it.
        raise Refused(Reason.WITHHELD, reason.value)
    deal, ending = stored.terms.deal, stored.game and stored.game.best_ending
    review = await analyst().review(player_id, deal, stored.log[: ending and ending.version])
    answer: dict[str, object] = {
        "finding": review.finding.value,
        "version": review.version,
        "move": review.move,
        "explanation": review.explanation,
        "line": [],
    }
    if reason and review.version is not None:
        lost = "the best score" if review.finding is Finding.LOST_BONUS else "the game"
        verdict = f"This move lost {lost}." if review.move else review.explanation
        answer["explanation"] = f"{verdict} The winning line is shown once this daily closes."
    elif review.line:
        there = replay(new_game(deal), stored.log[: review.version])
        answer["line"] = frames(
            there, (TimedMove(there.time_ms, parse_move(m)) for m in review.line)
        )
    return answer


async def start_again(stored: StoredGame, player_id: int, version: int) -> Terms:
    """A practice game on the same deal, with the first `version` moves of this one made."""
    terms = stored.terms
    if not 0 <= version <= len(stored.log):
        raise Refused(Reason.BAD_OPTION, f"This game has versions 0 to {len(stored.log)}.")
    is_own = await is_owner(terms, player_id)
    if version == 0 and is_own and terms.kind is Kind.DAILY and terms.day:
        return await attempts.start_unranked(player_id, terms.day)
    if version or not (is_own and terms.kind is Kind.PRACTICE):
        await require_viewable(stored, player_id)
        await require_disclosable(terms.cards, player_id)
    there = replay(new_game(terms.deal), stored.log[:version])
    if there.is_final:
        raise Refused(Reason.GAME_OVER, "The game was over by then. Step back and try from there.")
    return await start_practice(
        player_id,
        there.deal.rules,
        terms.cards,
        day=terms.day,
        opening=[step.move for step in there.steps],
        helped=version > 0 or await was_helped(terms),
    )
