"""The start screen, the rules, the logo and the web app manifest."""

import asyncio
from datetime import date

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy

from frontend import club
from frontend.logo import site_logo
from frontend.pages.climb import load_ascent
from frontend.pages.daily_state import DailyRows, daily_state, load_daily
from frontend.pages.leaders import Leaders, load_leaders
from frontend.pages.race import unfinished_race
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

_LOGO_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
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


@allow("GET")
async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [icon._asdict() for icon in dict.fromkeys(club.icons())]
    content = {
        "name": club.name(),
        "short_name": club.short_name(),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#1b1740",
        "theme_color": "#1b1740",
        "icons": icons,
    }
    return JsonResponse(
        content, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"}
    )


@allow("GET")
async def logo(request: HttpRequest, name: str) -> HttpResponse:
    found = next((each for each in site_logo() or () if each.name == name), None)
    if found is None:
        raise Http404
    headers = {
        "Cache-Control": "max-age=31536000, public, immutable",
        # An SVG opened by itself is a page of this site, so nothing in it may run or load.
        "Content-Security-Policy": _LOGO_POLICY,
    }
    return HttpResponse(found.content, content_type=found.media_type, headers=headers)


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
    """Also forgets the games that are over, and the untouched ones but for the latest."""
    games = await asyncio.gather(*map(load_live_game, remembered_games(request)))
    unfinished = [
        stored
        for stored in games
        if stored and not stored.is_final and (stored.version or stored is games[0])
    ]
    remember_games(request, [stored.terms.id for stored in unfinished])
    return unfinished
