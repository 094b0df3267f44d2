"""Marks a practice game that the coach has helped.

Only the score that the game had reached before its first help can count as the player's best.
"""

from typing import NamedTuple

from games import clock
from games.engine.game import Game
from games.live.current import live_store
from games.models import Kind
from games.play.practice import LIFETIME_MS
from games.play.terms import Terms

_NO_SCORE = "solver"
"""The mark of a game that had not scored, and every mark of format 1."""


class Help(NamedTuple):
    score_before: int | None
    """The best that the game had reached when it was first helped."""


async def mark_helped(terms: Terms, game: Game) -> None:
    mark = str(game.peak.score) if game.peak.version else _NO_SCORE
    await live_store().hold(_help_key(terms), [mark], LIFETIME_MS + clock.DAY)


async def help_given(terms: Terms) -> Help | None:
    if terms.helped:
        return Help(terms.score_before_help)
    marks = await live_store().holders(_help_key(terms)) if terms.kind is Kind.PRACTICE else ()
    if not marks:
        return None
    return Help(None if _NO_SCORE in marks else min(map(int, marks)))


def _help_key(terms: Terms) -> str:
    return f"helped:{terms.id}"
