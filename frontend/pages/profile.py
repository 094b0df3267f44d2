"""A player's own page: their name, statistics and data."""

from django.db.models import Count
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from frontend.daily_chart import recent_bars
from frontend.forms import NameForm
from frontend.outcome_chart import recent_outcomes
from frontend.pages.climb import load_ascent
from frontend.pages.devices import sign_out_here
from frontend.pages.own_race import give_up_seat, unfinished_race
from frontend.pages.rendering import if_available, known_player, page, see
from games import clock, limits
from games.contests.ratings import rating_of
from games.engine.rules import RULE_SETS
from games.models import Challenge, Player
from games.players.networks import client_network
from games.players.personal_data import delete_player, export_player
from games.players.renaming import rename
from games.players.sessions import claimed_id, find_visitor
from games.runtime.sql import sql
from games.web.long_answers import long_json_response
from games.web.requests import allow
from leaderboards.badges import badges_of
from leaderboards.medals import count_medals, days_played
from leaderboards.models import Group
from leaderboards.statistics import figures_of, recent_games
from leaderboards.streaks import streaks_of

_CHALLENGES_SHOWN = 10


@allow("GET", "POST")
async def profile(request: HttpRequest) -> HttpResponse:
    form = NameForm.posted(request)
    if form.is_valid():
        with form.showing_refusals():
            await rename(request, form.cleaned_data["name"])
            return see("me", query={"saved": "name"})
    return page(request, "me.html", form.status, form=form, **await _load(request))


@allow("GET")
async def download(request: HttpRequest) -> HttpResponseBase:
    asker = claimed_id(request.session) or client_network(request)
    await limits.spend(limits.EXPORTS, asker)
    response = await long_json_response(
        request, asker, lambda: export_player(known_player(request)), off_the_loop=sql
    )
    response["Content-Disposition"] = 'attachment; filename="pyramid-data.json"'
    return response


@allow("GET", "POST")
async def delete(request: HttpRequest) -> HttpResponse:
    player, made = await _load_deletion(request)
    if request.method != "POST":
        return page(request, "delete.html", player=player, made=made)
    await give_up_seat(await if_available(unfinished_race(request)))
    await sql(delete_player)(player.id)
    return sign_out_here(request, player.id, saved="deleted")


@sql
def _load_deletion(request: HttpRequest) -> tuple[Player, list[Group]]:
    player = known_player(request)
    sizes = Group.objects.filter(maker=player).annotate(size=Count("memberships"))
    return player, list(sizes.filter(size__gt=1))


@sql
def _load(request: HttpRequest) -> dict[str, object]:
    player = find_visitor(request)
    if player is None:
        return {}
    sent = (
        Challenge.objects.filter(result__player=player)
        .select_related("result")
        .annotate(taken=Count("races", distinct=True) + Count("followers", distinct=True))
        .order_by("-result__started_at")
    )
    days = days_played(player.id)
    return {
        "player": player,
        "medals": count_medals(days).items(),
        "rating": rating_of(player.id).shown,
        "badges": badges_of(player.id),
        "ascent": load_ascent(request, player),
        "bars": recent_bars(days, clock.today()),
        "outcomes": recent_outcomes(player.id),
        "figures": figures_of(player.id),
        "streaks": streaks_of(player.id, clock.today()),
        "recent": [(RULE_SETS[result.rules], result) for result in recent_games(player.id)],
        "challenges": list(sent[:_CHALLENGES_SHOWN]),
    }
