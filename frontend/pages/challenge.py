"""A challenge's page: what there is to beat, the way in, and how everyone has fared."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.forms import IntroductionForm
from frontend.pages.daily_state import AttemptRows, load_attempt, own_attempt, takes_attempts
from frontend.pages.rendering import page, see
from games import clock
from games.coaching.disclosing import accept_challenge
from games.coaching.withholding import daily_closes_at, withheld_given
from games.deals import dailies
from games.engine.rules import RULE_SETS
from games.models import Challenge, Daily, Player, Result
from games.play import attempts
from games.play.loading import is_final
from games.players.directory import name_of
from games.players.renaming import introduce
from games.players.sessions import find_visitor
from games.races.challenges import Reply, find_challenge, ghost_result, replies_to
from games.runtime.sql import sql
from games.web.links import shared_link
from games.web.remembering import remember_practice, remember_race
from games.web.requests import allow


class _Loaded(NamedTuple):
    challenge: Challenge
    player: Player | None
    attempt: AttemptRows | None
    replies: list[Reply]
    daily: Daily | None
    daily_closes_at: int


@allow("GET", "POST")
async def challenge(request: HttpRequest, code: str) -> HttpResponse:
    found, player, attempt, replies, daily, closes_at = await _load(request, code)
    form = IntroductionForm.posted(request)
    if form.is_valid():
        with form.showing_refusals():
            return await _take_up(request, found, await introduce(request, **form.cleaned_data))
    result = found.result
    reason = await withheld_given(closes_at, tuple(result.deck.split()), None)
    is_open_daily, own = _is_of_an_open_daily(result), await own_attempt(attempt)
    is_listed = player and any(reply.name == name_of(player) for reply in replies)
    return page(
        request,
        "challenge.html",
        form.status,
        form=form,
        player=player,
        result=result,
        target=result if is_open_daily else await ghost_result(result),
        daily=daily,
        number=result.day and dailies.number_of(result.day),
        rules=RULE_SETS[result.rules],
        is_sender=player and player == result.player,
        attempt=own,
        has_answered=is_listed and own and own.result,
        withheld=reason and reason.refusal().phrase,
        is_open_daily=is_open_daily,
        is_today=result.day == clock.today(),
        takes_attempts=result.day and takes_attempts(result.day),
        ghost_races=[reply for reply in replies if reply.race],
        own_games=[reply for reply in replies if not reply.race],
        url=shared_link(request, "challenge", code),
    )


@sql
def _load(request: HttpRequest, code: str) -> _Loaded:
    found, player = find_challenge(code), find_visitor(request)
    attempt = load_attempt(player, found.result.day) if found.result.day else None
    closes_at = daily_closes_at(tuple(found.result.deck.split()))
    daily = dailies.stored_daily(found.result.day) if found.result.day else None
    return _Loaded(found, player, attempt, replies_to(found, daily), daily, closes_at)


def _is_of_an_open_daily(result: Result) -> bool:
    """A ghost would give an open daily away, so friends answer one with a game of their own."""
    return result.day is not None and clock.now_ms() < dailies.closes_at(result.day)


async def _take_up(request: HttpRequest, found: Challenge, player: Player) -> HttpResponse:
    day = found.result.day
    if day is None or not _is_of_an_open_daily(found.result):
        room = await accept_challenge(found, player.id)
        remember_race(request, room.code)
        return see("race", room.code)
    await sql(found.followers.add)(player)
    if earlier := await attempts.attempt_at(player.id, day):
        is_over = await is_final(earlier)
        return see("challenge", found.code) if is_over else see("game", earlier.terms.id)
    if takes_attempts(day):
        return see("game", await attempts.start_attempt(player.id, day))
    terms = await attempts.start_unranked(player.id, day)
    remember_practice(request, terms)
    return see("game", terms.id)
