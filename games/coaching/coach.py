"""The solver's help with a practice game in progress."""

from games.coaching.analysis import analyst
from games.coaching.withholding import require_disclosable
from games.models import Kind
from games.play.helped import mark_helped
from games.play.loading import StoredGame
from games.refusals import Reason, Refused
from games.solver.review import Finding


async def advise(player_id: int, stored: StoredGame) -> dict[str, object]:
    """Whether the game can be won; if so by which move, and if not how far back it could be."""
    game = stored.game
    if game is None or stored.terms.kind is not Kind.PRACTICE:
        raise Refused(Reason.WITHHELD, "The solver helps only with practice games.")
    if game.is_final:
        raise Refused(Reason.GAME_OVER, "This game is over. Its review tells the whole story.")
    await require_disclosable(game.deal.deck, player_id)
    review = await analyst().turning_point(player_id, game.deal, stored.log, stored.terms.start)
    if review.finding is Finding.UNKNOWN:
        return {"version": game.version, "winnable": None, "move": None, "undos": None}
    await mark_helped(stored.terms, game)
    is_winnable = review.finding is Finding.STILL_WINNABLE
    return {
        "version": game.version,
        "winnable": is_winnable,
        "move": review.line[0] if is_winnable else None,
        "undos": review.undos if review.finding is Finding.LOST_GAME else None,
    }
