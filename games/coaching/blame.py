"""Keeps what a review made of a game, so that its player's page need not ask the solver again."""

from games.models import Blame, Result
from games.play.loading import StoredGame
from games.play.results import save_result
from games.runtime.sql import sql
from games.solver.review import Review

_BLAME = {None: Blame.NO_MOVE, False: Blame.LUCK, True: Blame.FORESEEABLE}


async def store_blame(stored: StoredGame, review: Review) -> None:
    """For a final game. One that the solver could not settle is blamed on no move."""
    # Saved first, since a game that has only just ended may have no row, or one from when it stuck.
    row, blame = await save_result(stored), _BLAME[review.foreseeable]
    if row and row.blame != blame:
        await sql(Result.objects.filter(id=row.id).update)(blame=blame)
