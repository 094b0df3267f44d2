"""The start screen, the rules and the web app manifest."""

import asyncio
from datetime import date

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.assets import static_url
from frontend.pages.daily_state import DailyRows, daily_state, load_daily
from frontend.pages.race import unfinished_race
from frontend.pages.rendering import if_available, page, plain_page
from games import clock
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS
from games.models import Player
from games.play.loading import StoredGame, load_live_game
from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty
from games.web.remembering import remember_games, remembered_games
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
    player, rows = await if_available(_load(request, today)) or (None, None)
    last_rules = request.session.get("rules", CLASSIC.id)
    return page(
        request,
        "home.html",
        today=rows and await if_available(daily_state(today, rows)),
        unfinished=player and await if_available(_unfinished(request)),
        race=await if_available(unfinished_race(request)),
        rule_sets=[(rules, _RULE_SET_SUMMARIES[rules.id]) for rules in RULE_SETS.values()],
        last_rules=last_rules,
        has_levels=RULE_SETS[last_rules] in CORE_RULE_SETS,
        last_difficulty=request.session.get("difficulty", Difficulty.EASY),
    )


@allow("GET")
async def rules(request: HttpRequest) -> HttpResponse:
    return await plain_page(request, "rules.html")


@allow("GET")
async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static_url("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static_url("img/icon-512.png"), "sizes": "512x512", "type": "image/png"},
    ]
    content = {
        "name": _("Pyramid Solitaire"),
        "short_name": _("Pyramid"),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#1b1740",
        "theme_color": "#1b1740",
        "icons": icons,
    }
    return JsonResponse(
        content, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"}
    )


@sql
def _load(request: HttpRequest, today: date) -> tuple[Player | None, DailyRows]:
    player = find_visitor(request)
    return player, load_daily(player, today)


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
