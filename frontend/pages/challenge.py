"""A challenge's page: the score to beat, the way in, and how everyone has fared."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import page, see
from games import clock
from games.coaching.withholding import withheld
from games.engine.rules import RULE_SETS
from games.models import Challenge, Player
from games.play import attempts
from games.players.sessions import ensure_player, remember_race, visitor
from games.races import challenges
from games.runtime.sql import sql
from games.web.links import public_url
from games.web.requests import allow


class Outcome(NamedTuple):
    name: str
    tag: str
    score: int
    time_ms: int
    lead: int
    """Above 0 if this player beat the sender, and 0 for a tie."""
    race: str = ""


@allow("GET", "POST")
async def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found = await sql(challenges.find_challenge)(code)
    result, today = found.result, clock.today()
    if request.method == "POST":
        return see(await _take_up(request, found, await ensure_player(request)))
    player = await visitor(request)
    outcomes = await sql(_outcomes)(found)
    own = player and (player.shown_name, player.tag)
    return page(
        request,
        "challenge.html",
        player,
        result=result,
        rules=RULE_SETS[result.rules],
        is_sender=player and player == result.player,
        has_answered=any(outcome[:2] == own for outcome in outcomes),
        withheld=await withheld(tuple(result.deck.split()), None),
        is_todays_daily=result.day == today,
        outcomes=outcomes,
        url=public_url(request, request.path),
    )


async def _take_up(request: HttpRequest, found: Challenge, player: Player) -> str:
    """Gives the page to go on to."""
    today = clock.today()
    if found.result.day != today:
        room = await challenges.accept(found.code, player)
        remember_race(request, room.code)
        return f"/race/{room.code}"
    await sql(found.followers.add)(player)
    earlier = await attempts.attempt_at(player.id, today)
    if earlier and earlier.is_final:
        return request.path
    return f"/games/{await attempts.start_attempt(player.id)}"


def _outcomes(found: Challenge) -> list[Outcome]:
    outcomes = []
    for race in challenges.outcomes(found):
        friend = race.room.people[0]
        ghost, own = sorted(race.standings, key=lambda standing: standing.seat == friend.seat)
        figures = own.score, own.time_ms, ghost.rank - own.rank
        outcomes.append(Outcome(friend.name, friend.tag, *figures, race.room.code))
    for result in challenges.daily_outcomes(found):
        lead = result.score - found.result.score or found.result.time_ms - result.time_ms
        if player := result.player:
            outcomes.append(
                Outcome(player.shown_name, player.tag, result.score, result.time_ms, lead)
            )
    return outcomes
