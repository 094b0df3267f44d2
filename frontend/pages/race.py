"""Making a race, finding one by its code, and its page."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend.labels import LABELS
from frontend.pages.rendering import if_available, page, plain_page, qr_svg, see, table_rules
from games.codes import spaced
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS
from games.models import Player
from games.players.sessions import ensure_player, find_visitor, player_id_of
from games.races.archive import find_race
from games.races.lobby import open_room
from games.races.ranking import Phase
from games.races.room import Pace
from games.races.room_text import parse_race_code
from games.races.running import LiveRace, follow_race
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import LEVELS, Difficulty
from games.web.links import public_link
from games.web.race_json import describe_race
from games.web.remembering import remember_race
from games.web.requests import allow, status_of
from leaderboards.statistics import figures_of

_LIMIT_CHOICES = (1, 2, 3, 5, 10, 15, 20, 30, 60)


async def unfinished_race(request: HttpRequest) -> LiveRace | None:
    """The visitor's last race, if they still have a seat in it or host it."""
    code, player_id = request.session.get("race"), player_id_of(request.session)
    race = await follow_race(code) if code else None
    if race and race.phase is not Phase.OVER:
        return race if race.room.entrant_of(player_id) or race.room.host == player_id else None
    return None


@allow("GET", "POST")
async def enter(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        room = await open_room((await ensure_player(request)).id, CLASSIC)
        remember_race(request, room.code)
        return see("race", room.code)
    if typed := request.GET.get("code"):
        return await race(request, typed)
    return await plain_page(request, "find_race.html")


@allow("GET")
async def race(request: HttpRequest, code: str) -> HttpResponse:
    try:
        summary, now = await find_race(parse_race_code(code))
    except Refused as refusal:
        if refusal.reason is not Reason.NOT_FOUND:
            raise
        return await plain_page(
            request, "find_race.html", status_of(refusal.reason), fault=refusal, typed=code
        )
    code = summary.room.code
    if request.path != reverse("race", args=[code]):
        return see("race", code)
    loaded = await if_available(_load(request)) if player_id_of(request.session) else None
    player, bests = loaded or (None, {})
    setup = {
        "race": await describe_race(summary, player_id_of(request.session), now),
        "rules": {rules.id: table_rules(rules) for rules in RULE_SETS.values()},
        "levels": {level: str(LABELS[level]) for level in Difficulty},
        "bests": bests,
    }
    return page(
        request,
        "race.html",
        player=player,
        title=_("Race"),
        kind="race",
        code=code,
        spoken_code=spaced(code, 3),
        url=public_link(request, "race", code),
        setup=setup,
        rule_sets=CORE_RULE_SETS,
        levels=LEVELS,
        limits=_LIMIT_CHOICES,
        paces=list(Pace),
    )


@allow("GET")
async def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    url = public_link(request, "race", parse_race_code(code))
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")


@sql
def _load(request: HttpRequest) -> tuple[Player | None, dict[str, int | None]]:
    player = find_visitor(request)
    figures = figures_of(player.id) if player else []
    return player, {each.rules.id: each.best_score for each in figures}
