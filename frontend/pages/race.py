"""Making a race, finding one by its code, and its page."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from frontend import preferences
from frontend.labels import LABELS
from frontend.pages.rendering import if_available, if_prompt, page, plain_page, qr_svg, see
from frontend.pages.table_terms import table_rules
from games.codes import spaced
from games.contests.reactions import Reaction
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS
from games.models import Player
from games.players.made_up_names import is_made_up
from games.players.sessions import claimed_id, ensure_player, find_visitor
from games.races.lobby import open_room
from games.races.rematch import latest_race, present_round
from games.races.room import MAX_PUPILS, ROUND_CHOICES, Pace, Room
from games.races.room_codes import parse_race_code
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.solver.difficulty import LEVELS, Difficulty
from games.web.links import public_link, shared_link
from games.web.race_json import describe_race
from games.web.remembering import remember_race
from games.web.requests import allow, status_of
from leaderboards.statistics import figures_of

_LIMIT_CHOICES = (1, 2, 3, 5, 10, 15, 20, 30, 60)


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
        summary, now = await present_round(parse_race_code(code))
    except Refused as refusal:
        if refusal.reason is not Reason.NOT_FOUND:
            raise
        return await plain_page(
            request, "find_race.html", status_of(refusal.reason), fault=refusal, typed=code
        )
    code = summary.room.code
    if request.path != reverse("race", args=[code]):
        return see("race", code)
    player_id, player, bests, patience = claimed_id(request.session), None, None, None
    if player_id and (loaded := await if_prompt(_load(request))):
        player, bests = loaded
        player_id = player.id if player else None
    elif player_id:
        patience = 0  # SQL was slow, so do not wait again for names. The socket will bring them.
    latest = await if_available(latest_race(summary.room)) if summary.is_match_over else None
    setup = {
        "race": await describe_race(summary, player_id, now, patience),
        "hasLaterRace": bool(latest and latest.code != code and not _is_next_lobby(latest, code)),
        "hasMadeUpName": not player or is_made_up(player.name),
        "rules": {rules.id: table_rules(rules) for rules in RULE_SETS.values()},
        "levels": {level: str(LABELS[level]) for level in Difficulty},
        "bests": bests or {},
    }
    return page(
        request,
        "race.html",
        player=player,
        title=_("Race"),
        kind="race",
        code=code,
        spoken_code=spaced(summary.room.match_code, 3),
        url=shared_link(request, "race", summary.room.match_code),
        address=public_link(request, "home").removeprefix("https://")[:-1],
        teaches=(not player_id or bests == {}) and preferences.has_prompts_left(request),
        setup=setup,
        rule_sets=CORE_RULE_SETS,
        levels=LEVELS,
        limits=_LIMIT_CHOICES,
        paces=list(Pace),
        reactions=list(Reaction),
        round_choices=ROUND_CHOICES,
        most_rounds=range(1, max(ROUND_CHOICES) + 1),
        most_pupils=MAX_PUPILS,
    )


@allow("GET")
async def qr_code(request: HttpRequest, code: str) -> HttpResponse:
    url = public_link(request, "race", parse_race_code(code))
    return HttpResponse(qr_svg(url), content_type="image/svg+xml")


def _is_next_lobby(room: Room, code: str) -> bool:
    return room.previous == code and room.starts_at is None


@sql
def _load(request: HttpRequest) -> tuple[Player | None, dict[str, int | None]]:
    player = find_visitor(request)
    figures = figures_of(player.id) if player else []
    return player, {each.rules.id: each.best_score for each in figures if each.played}
