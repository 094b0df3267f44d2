"""Saves a review's verdict with the result, so that the player's page need not ask again."""

from games.models import Blame, Result
from games.play.loading import StoredGame
from games.play.results import save_result
from games.runtime.sql import sql
from games.solver.review import Review

_BLAME = {None: Blame.NO_MOVE, False: Blame.LUCK, True: Blame.FORESEEABLE}


async def store_blame(stored: StoredGame, review: Review) -> None:
    """Saves the verdict on a final game. If the solver could not settle it, no move is blamed."""
    # Save the result first: a game that has just ended may have no row, or one from being stuck.
    row, blame = await save_result(stored), _BLAME[review.foreseeable]
    if row and row.blame != blame:
        await sql(Result.objects.filter(id=row.id).update)(blame=blame)
