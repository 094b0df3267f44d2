"""The start screen, the rules and the web app manifest."""

from datetime import date, timedelta
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from frontend.assets import static_url
from frontend.pages.daily_state import AttemptRows, daily_state, load_attempt, load_streaks
from frontend.pages.race import unfinished_race
from frontend.pages.rendering import if_available, page, plain_page
from games import clock
from games.deals import dailies
from games.engine.rules import CLASSIC, RULE_SETS
from games.play.loading import StoredGame, load_live_game
from games.players.sessions import find_visitor
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty
from games.web.requests import allow
from leaderboards.streaks import Streaks

_RULE_SET_SUMMARIES = {
    "classic": gettext_lazy("Three passes"),
    "relaxed": gettext_lazy("Endless passes"),
    "thirteens": gettext_lazy("13 points a pair"),
    "open-stock": gettext_lazy("Stock face up"),
    "strict": gettext_lazy("One pass, all 52"),
    "draw-three": gettext_lazy("Three at a time"),
}


class _Loaded(NamedTuple):
    streaks: Streaks
    attempt: AttemptRows | None
    resumable: list[str]
    """The ids of games that may still be open."""


@allow("GET")
async def home(request: HttpRequest) -> HttpResponse:
    today = clock.today()
    loaded = await if_available(_load(request, today))
    return page(
        request,
        "home.html",
        today=loaded and await if_available(daily_state(today, loaded.streaks, loaded.attempt)),
        unfinished=loaded and await if_available(_unfinished(loaded.resumable)),
        race=await if_available(unfinished_race(request)),
        rule_sets=[(rules, _RULE_SET_SUMMARIES[rules.id]) for rules in RULE_SETS.values()],
        last_rules=request.session.get("rules", CLASSIC.id),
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
def _load(request: HttpRequest, today: date) -> _Loaded:
    player, yesterday = find_visitor(request), today - timedelta(days=1)
    resumable = [request.session["game"]] if player and "game" in request.session else []
    if clock.now_ms() < dailies.closes_at(yesterday) and (late := load_attempt(player, yesterday)):
        resumable.append(late.game_id)
    return _Loaded(load_streaks(player), load_attempt(player, today), resumable)


async def _unfinished(game_ids: list[str]) -> list[StoredGame]:
    games = [await load_live_game(game_id) for game_id in game_ids]
    return [stored for stored in games if stored and not stored.is_final]
