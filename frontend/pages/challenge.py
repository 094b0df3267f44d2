"""A challenge's page: the score to beat, the way in, and how everyone has fared."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.pages.rendering import page, see
from games import clock
from games.coaching.disclosing import accept_challenge
from games.coaching.withholding import daily_closes_at, withheld_given
from games.engine.rules import RULE_SETS
from games.models import Challenge, Player
from games.play import attempts
from games.play.loading import is_final
from games.players.directory import name_of
from games.players.sessions import ensure_player, find_visitor
from games.races.challenges import Reply, find_challenge, replies_to
from games.runtime.sql import sql
from games.web.links import public_link
from games.web.remembering import remember_race
from games.web.requests import allow


class _Loaded(NamedTuple):
    challenge: Challenge
    player: Player | None
    replies: list[Reply]
    daily_closes_at: int


@allow("GET", "POST")
async def challenge(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return await _take_up(request, await sql(find_challenge)(code))
    found, player, replies, closes_at = await _load(request, code)
    result = found.result
    reason = await withheld_given(closes_at, tuple(result.deck.split()), None)
    return page(
        request,
        "challenge.html",
        result=result,
        rules=RULE_SETS[result.rules],
        is_sender=player and player == result.player,
        has_answered=player and any(reply.name == name_of(player) for reply in replies),
        withheld=reason and reason.refusal().phrase,
        is_todays_daily=result.day == clock.today(),
        replies=replies,
        url=public_link(request, "challenge", code),
    )


@sql
def _load(request: HttpRequest, code: str) -> _Loaded:
    found = find_challenge(code)
    closes_at = daily_closes_at(tuple(found.result.deck.split()))
    return _Loaded(found, find_visitor(request), replies_to(found), closes_at)


async def _take_up(request: HttpRequest, found: Challenge) -> HttpResponse:
    player, today = await ensure_player(request), clock.today()
    if found.result.day != today:
        room = await accept_challenge(found, player.id)
        remember_race(request, room.code)
        return see("race", room.code)
    await sql(found.followers.add)(player)
    earlier = await attempts.attempt_at(player.id, today)
    if earlier and await is_final(earlier):
        return see("challenge", found.code)
    return see("game", await attempts.start_attempt(player.id))
