"""The wait for a duel, a match's report, and a player's own races."""

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import page
from games.codes import spaced
from games.contests.history import history_of, records_of
from games.contests.ratings import rating_of
from games.contests.report import report_for
from games.engine.rules import RULE_SETS
from games.models import Player
from games.players.sessions import ensure_player, find_visitor, player_id_of
from games.races.room_codes import parse_race_code
from games.runtime.sql import sql
from games.web.paging import parse_page
from games.web.requests import allow
from leaderboards.boards import DUELS_TO_BE_LISTED


@allow("GET", "POST")
async def duel(request: HttpRequest) -> HttpResponse:
    """Only a POST starts the search at once, so that a link never puts a rating at stake."""
    if is_asked := request.method == "POST":
        await ensure_player(request)  # Now, because Cancel needs the cookie before the search ends.
    context = await sql(lambda: rating_context(find_visitor(request)))()
    return page(request, "duel.html", setup={"looksAtOnce": is_asked}, **context)


@allow("GET")
async def report(request: HttpRequest, code: str) -> HttpResponse:
    found = await report_for(parse_race_code(code), await player_id_of(request.session))
    room = found.summary.room
    return page(
        request,
        "report.html",
        report=found,
        room=room,
        spoken_code=spaced(room.match_code, 3),
        rules=RULE_SETS[room.rules],
    )


@allow("GET")
@sql
def own_races(request: HttpRequest) -> HttpResponse:
    player = find_visitor(request)
    return page(
        request,
        "own_races.html",
        history=history_of(player, parse_page(request.GET.get("page", ""))),
        records=records_of(player) if player else [],
        **rating_context(player),
    )


def rating_context(player: Player | None) -> dict[str, object]:
    """Uses SQL. The context for parts/own_rating.html."""
    rating = rating_of(player.id) if player else None
    duels_to_go = max(0, DUELS_TO_BE_LISTED - (rating.duels if rating else 0))
    return {"rating": rating, "duels_to_go": duels_to_go}
