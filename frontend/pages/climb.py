"""The Climb's map, and the way into a stage."""

import asyncio
from itertools import groupby

from django.http import HttpRequest, HttpResponse

from frontend import backs
from frontend.climb_map import blocks_of
from frontend.pages.next_step import step_up
from frontend.pages.rendering import page, see
from games.deals.climb import stage_numbered
from games.models import Player
from games.play.finding import find_live_game
from games.play.helped import help_given
from games.play.ownership import is_owner
from games.play.practice import start_stage
from games.play.stars import MOST_STARS, Ascent, ascent_of
from games.play.terms import Terms
from games.players.sessions import ensure_player, find_visitor
from games.runtime.sql import sql
from games.web.remembering import remember_practice, remembered_games
from games.web.requests import allow
from leaderboards.badges import badges_of


@allow("GET")
@sql
def climb(request: HttpRequest) -> HttpResponse:
    ascent = load_ascent(request, find_visitor(request))
    return page(request, "climb.html", setup={"ascent": ascent._asdict()}, **map_context(ascent))


def map_context(ascent: Ascent) -> dict[str, object]:
    blocks = blocks_of(ascent)
    chapters = groupby(blocks, lambda block: block.stage.chapter)
    return {
        "ascent": ascent,
        "next_stage": ascent.next_stage,
        "next_step": step_up(ascent),
        "most_stars": MOST_STARS * len(blocks),
        "blocks": blocks,
        "chapters": [(chapter, list(its_blocks)) for chapter, its_blocks in chapters],
        "all_backs": backs.BACKS,
    }


@allow("GET", "POST")
async def stage(request: HttpRequest, number: int) -> HttpResponse:
    chosen = stage_numbered(number)
    if request.method != "POST":
        return see("climb", fragment=f"stage-{number}")
    player = await ensure_player(request)
    terms = await _begun(request, player, number) or await start_stage(player.id, chosen)
    remember_practice(request, terms)
    return see("game", terms.id)


async def _begun(request: HttpRequest, player: Player, number: int) -> Terms | None:
    """An unfinished game of that stage, if it can still earn stars."""
    games = await asyncio.gather(*map(find_live_game, remembered_games(request)))
    for terms in (found.terms for found in games if found and not found.is_final):
        if (
            terms.stage == number
            and await is_owner(terms, player.id)
            and not await help_given(terms)
        ):
            return terms
    return None


def load_ascent(request: HttpRequest, player: Player | None) -> Ascent:
    """Uses SQL. Also brings this device's card backs up to date."""
    if player is None:
        return ascent_of(None)
    ascent = ascent_of(player.id)
    backs.unlock(request, ascent.total, len(badges_of(player.id)))
    return ascent
