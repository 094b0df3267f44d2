"""Finds a game's terms without reading its moves, so that a refusal costs no replay."""

from dataclasses import dataclass

from games.codes import is_id
from games.models import Result
from games.play.headers import read_header
from games.play.reserving import present_terms
from games.play.saved import find_result, terms_of
from games.play.terms import Terms
from games.refusals import Reason, Refused
from games.runtime.sql import sql


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundGame:
    terms: Terms
    is_final: bool | None
    """None for a game of format 1, where only a replay can tell."""
    saved: Result | None = None
    """The game's row, if it has left the live store."""


async def require_game(game_id: str) -> FoundGame:
    if found := await find_game(game_id):
        return found
    raise unknown_game()


async def find_game(game_id: str) -> FoundGame | None:
    # In this order, because a game leaves the live store only after its result is in SQL.
    return await find_live_game(game_id) or await find_saved_game(game_id)


async def find_live_game(game_id: str) -> FoundGame | None:
    _, header = await read_header(game_id) if is_id(game_id) else ("", None)
    if header is None:
        return None
    terms = header.terms if header.terms.deck else await present_terms(header.terms)
    return FoundGame(terms=terms, is_final=header.is_final) if terms else None


async def find_saved_game(game_id: str) -> FoundGame | None:
    result = await sql(find_result)(game_id) if is_id(game_id) else None
    return FoundGame(terms=terms_of(result), is_final=True, saved=result) if result else None


def unknown_game() -> Refused:
    return Refused(
        Reason.NOT_FOUND,
        "The server does not have this game. It expired or was lost, or the link is wrong.",
    )
