"""The start screen, the rules and the web app manifest."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse, JsonResponse

from frontend.assets import static_url
from frontend.pages.daily_state import daily_state
from frontend.pages.race import unfinished_race
from frontend.pages.rendering import if_available, page
from games import clock
from games.deals import dailies
from games.engine.rules import CLASSIC, RULE_SETS
from games.models import Player
from games.play import attempts
from games.play.loading import StoredGame, load_live_game
from games.players.sessions import visitor
from games.solver.difficulty import Difficulty
from games.web.requests import allow

RULE_SET_SUMMARIES = {
    "classic": "Three passes",
    "relaxed": "Endless passes",
    "thirteens": "13 points a pair",
    "open-stock": "Stock face up",
    "strict": "One pass, all 52",
    "draw-three": "Three at a time",
}


@allow("GET")
async def home(request: HttpRequest) -> HttpResponse:
    player = await if_available(visitor(request))
    return page(
        request,
        "home.html",
        player,
        today=await if_available(daily_state(clock.today(), player)),
        unfinished=await if_available(_unfinished_games(request, player)),
        race=await if_available(unfinished_race(request)),
        rule_sets=[(rules, RULE_SET_SUMMARIES[rules.id]) for rules in RULE_SETS.values()],
        last_rules=request.session.get("rules", CLASSIC.id),
        last_difficulty=request.session.get("difficulty", Difficulty.EASY),
    )


@allow("GET")
async def rules(request: HttpRequest) -> HttpResponse:
    return page(request, "rules.html", await if_available(visitor(request)))


@allow("GET")
async def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static_url("img/icon.svg"), "sizes": "any", "type": "image/svg+xml"},
        {"src": static_url("img/icon-512.png"), "sizes": "512x512", "type": "image/png"},
    ]
    content = {
        "name": "Pyramid Solitaire",
        "short_name": "Pyramid",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#1b1740",
        "theme_color": "#1b1740",
        "icons": icons,
    }
    return JsonResponse(
        content, content_type="application/manifest+json", headers={"Cache-Control": "max-age=3600"}
    )


async def _unfinished_games(request: HttpRequest, player: Player | None) -> list[StoredGame]:
    if player is None:
        return []
    games = []
    if game_id := request.session.get("game"):
        games.append(await load_live_game(game_id))
    yesterday = clock.today() - timedelta(days=1)
    if clock.now_ms() < dailies.closes_at(yesterday):
        games.append(await attempts.attempt_at(player.id, yesterday))
    return [stored for stored in games if stored and not stored.is_final]
