"""Making a race, finding one by its code, and its page."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import if_available, page, qr_svg, see, table_rules
from games.codes import spaced
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS
from games.players.sessions import ensure_player, player_id_of, remember_race, visitor
from games.races.archive import find_race
from games.races.live_race import LiveRace
from games.races.lobby import open_room
from games.races.ranking import Phase
from games.races.records import parse_race_code
from games.races.room import Pace
from games.races.summary import Summary
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import LEVELS
from games.web.links import public_url
from games.web.requests import allow, status_of
from leaderboards.statistics import figures_of

_LIMIT_CHOICES = (1, 2, 3, 5, 10, 15, 20, 30, 60)


async def unfinished_race(request: HttpRequest) -> Summary | None:
    """The visitor's last race, if they still have a seat in it or host it."""
    code, player_id = request.session.get("race"), player_id_of(request.session)
    race = await LiveRace.load(code) if code else None
    if (
        race
        and race.phase is not Phase.OVER
        and (race.room.entrant_of(player_id) or race.room.host == player_id)
    ):
        return race.summary()
    return None


@allow("GET", "POST")
async def enter(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        room = await open_room(await ensure_player(request), CLASSIC)
        remember_race(request, room.code)
        return see(f"/race/{room.code}")
    if typed := request.GET.get("code"):
        return await race(request, typed)
    return page(request, "find_race.html", await visitor(request))


@allow("GET")
async def race(request: HttpRequest, code: str) -> HttpResponse:
    player = await if_available(visitor(request))
    try:
        summary, now = await find_race(parse_race_code(code))
    except Refused as refusal:
        if refusal.reason is not Reason.NOT_FOUND:
            raise
        return page(
            request, "find_race.html", player, status_of(refusal), fault=refusal, typed=code
        )
    path = f"/race/{summary.room.code}"
    if request.path != path:
        return see(path)
    figures = await if_available(sql(figures_of)(player.id)) if player else None
    setup = {
        "race": summary.describe(player_id_of(request.session), now),
        "rules": {rules.id: table_rules(rules) for rules in RULE_SETS.values()},
        "bests": {each.rules.id: each.best_score for each in figures or ()},
    }
    return page(
        request,
        "race.html",
        player,
        title="Race",
        kind="race",
        phase=summary.phase.value,
        code=spaced(summary.room.code, 3),
        url=public_url(request, path),
        setup=setup,
        rule_sets=CORE_RULE_SETS,
        levels=LEVELS,
        limits=_LIMIT_CHOICES,
        paces=list(Pace),
    )


@allow("GET")
async def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    url = public_url(request, f"/race/{parse_race_code(code)}")
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")
