"""A player's own page: their name, statistics and data."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse

from frontend.pages.rendering import field, known_player, page, see
from games import clock
from games.engine.rules import RULE_SETS
from games.models import Challenge, Player
from games.players.renaming import rename
from games.players.sessions import sign_out, visitor
from games.refusals import Refused
from games.runtime.sql import sql
from games.web.requests import allow, status_of
from leaderboards.personal_data import delete_player, export_player
from leaderboards.statistics import figures_of, recent_games
from leaderboards.streaks import streaks_of

_CHALLENGES_SHOWN = 10


@allow("GET", "POST")
async def profile(request: HttpRequest) -> HttpResponse:
    typed, fault = field(request, "name"), None
    if request.method == "POST":
        try:
            await rename(request, typed)
            return see("/me?saved=name")
        except Refused as refusal:
            fault = refusal
    player = await visitor(request)
    history = await sql(_history)(player) if player else None
    status = status_of(fault) if fault else 200
    return page(request, "me.html", player, status, typed=typed, fault=fault, history=history)


@allow("GET")
async def download(request: HttpRequest) -> HttpResponse:
    data = await sql(export_player)(await known_player(request))
    headers = {"Content-Disposition": 'attachment; filename="pyramid-data.json"'}
    return JsonResponse(
        data, headers=headers, json_dumps_params={"indent": 1, "ensure_ascii": False}
    )


@allow("GET", "POST")
async def delete(request: HttpRequest) -> HttpResponse:
    player = await known_player(request)
    if request.method != "POST":
        return page(request, "delete.html", player)
    await sql(delete_player)(player.id)
    sign_out(request)
    return see("/me?saved=deleted")


def _history(player: Player) -> dict[str, object]:
    sent = (
        Challenge.objects.filter(result__player=player)
        .select_related("result")
        .annotate(taken=Count("races", distinct=True) + Count("followers", distinct=True))
        .order_by("-result__started_at")
    )
    return {
        "figures": figures_of(player.id),
        "streaks": streaks_of(player.id, clock.today()),
        "recent": [(RULE_SETS[result.rules], result) for result in recent_games(player.id)],
        "challenges": list(sent[:_CHALLENGES_SHOWN]),
    }
