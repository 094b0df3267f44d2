"""The start screen and the rules."""

import asyncio
from datetime import date

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy

from frontend.pages.climb import load_ascent
from frontend.pages.daily_state import DailyRows, daily_state, load_daily
from frontend.pages.leaders import Leaders, load_leaders
from frontend.pages.own_race import unfinished_race
from frontend.pages.rendering import if_available, page, plain_page
from games import clock
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS, RuleSet
from games.models import Player
from games.play.loading import StoredGame, load_live_game
from games.play.stars import Ascent
from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.solver.difficulty import parse_difficulty
from games.web.remembering import remember_games, remembered_games, remembered_group
from games.web.requests import allow

_RULE_SET_SUMMARIES = {
    "classic": gettext_lazy("Three passes"),
    "relaxed": gettext_lazy("Endless passes"),
    "thirteens": gettext_lazy("13 points a pair"),
    "open-stock": gettext_lazy("Stock face up"),
    "strict": gettext_lazy("One pass, all 52"),
    "draw-three": gettext_lazy("Three at a time"),
}


@allow("GET")
async def home(request: HttpRequest) -> HttpResponse:
    today = clock.today()
    player, rows, leaders, ascent = await if_available(_load(request, today)) or (None,) * 4
    last_rules = RULE_SETS[request.session.get("rules", CLASSIC.id)]
    return page(
        request,
        "home.html",
        today=rows and await if_available(daily_state(today, rows)),
        has_player=player is not None,
        leaders=leaders,
        ascent=ascent,
        unfinished=player and await if_available(_unfinished(request)),
        race=await if_available(unfinished_race(request)),
        setup=ascent and {"ascent": ascent._asdict()},
        **practice_choices(last_rules, request.session.get("difficulty") or None),
    )


def practice_choices(last_rules: RuleSet, last_level: str | None) -> dict[str, object]:
    return {
        "rule_sets": [(rules, _RULE_SET_SUMMARIES[rules.id]) for rules in RULE_SETS.values()],
        "with_levels": CORE_RULE_SETS,
        "last_rules": last_rules,
        "last_level": parse_difficulty(last_rules, last_level),
    }


@allow("GET")
async def rules(request: HttpRequest) -> HttpResponse:
    return await plain_page(request, "rules.html")


@sql
def _load(request: HttpRequest, today: date) -> tuple[Player | None, DailyRows, Leaders, Ascent]:
    player = find_visitor(request)
    return (
        player,
        load_daily(player, today),
        load_leaders(player, today, remembered_group(request)),
        load_ascent(request, player),
    )


async def _unfinished(request: HttpRequest) -> list[StoredGame]:
    """The practice games to offer. It forgets the rest: those over, and older ones with no move."""
    games = await asyncio.gather(*map(load_live_game, remembered_games(request)))
    unfinished = [
        stored
        for stored in games
        if stored and not stored.is_final and (stored.version or stored is games[0])
    ]
    remember_games(request, [stored.terms.id for stored in unfinished])
    return unfinished
