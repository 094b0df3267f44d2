"""A challenge's page: the score to beat, the way in, and how everyone has fared."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import page, see
from games import clock
from games.addresses import public_url
from games.api.requests import allow
from games.concurrency import sql
from games.engine.room import Entrant
from games.engine.rules import RULE_SETS
from games.engine.standings import Standing
from games.play.withholding import withheld
from games.players.sessions import ensure_player, visitor
from games.races import challenges
from games.races.summary import Summary


class Outcome(NamedTuple):
    code: str
    friend: Entrant
    standing: Standing
    verdict: str


@allow("GET", "POST")
async def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found = await sql(challenges.find_challenge)(code)
    if request.method == "POST":
        return see(f"/race/{(await challenges.accept(code, await ensure_player(request))).code}")
    result = found.result
    return page(
        request,
        "challenge.html",
        await visitor(request),
        result=result,
        rules=RULE_SETS[result.rules],
        withheld=await withheld(tuple(result.deck.split()), ignore_challenges=True),
        is_todays_daily=result.day == clock.today(),
        outcomes=[_outcome(race) for race in await sql(challenges.outcomes)(found)],
        url=public_url(request, request.path),
    )


def _outcome(race: Summary) -> Outcome:
    friend = race.room.people[0]
    ghost, own = sorted(race.standings, key=lambda standing: standing.seat == friend.seat)
    verdict = "Tied" if own.rank == ghost.rank else "Won" if own.rank < ghost.rank else "Lost"
    return Outcome(race.room.code, friend, own, verdict)
