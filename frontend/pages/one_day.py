"""One day's own page. With `from`, it is a friend's share: their result, and the way in."""

from datetime import date
from functools import partial
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from frontend.pages.comparing import compare, find_shared
from frontend.pages.daily_state import (
    AttemptRows,
    OwnAttempt,
    load_attempt,
    own_attempt,
    takes_attempts,
)
from frontend.pages.rendering import page, see
from frontend.sharing import passes_of
from games import clock
from games.codes import is_id
from games.deals import dailies
from games.engine.orderings import day_order
from games.models import Daily, Player, Result
from games.play import attempts
from games.play.loading import is_final, load_game
from games.play.results import save_result
from games.players.sessions import ensure_player, find_visitor
from games.runtime.sql import sql
from games.solver.difficulty import level_of
from games.web.remembering import remember_practice, remember_share
from leaderboards.badges import BadgeProgress, badge_progress
from leaderboards.medals import medal_of
from leaderboards.streaks import streak_on


class _Share(NamedTuple):
    result: Result
    streak: int
    is_own: bool
    best_reply: Result | None
    """The best of the visitor's games on that deal."""


async def day_page(request: HttpRequest, day: date) -> HttpResponse:
    daily, rows, share, progress = await _load(request, day)
    if share is None and day == clock.today():
        return see("daily")
    attempt = await own_attempt(rows)
    context = {
        "day": day,
        "number": dailies.number_of(day),
        "daily": daily,
        "level": daily and level_of(daily.win_rate),
        "attempt": attempt,
        "takes_attempts": takes_attempts(day),
    }
    if not (daily and share):
        metal = medal_of(rows.saved, daily) if daily and rows and rows.saved else None
        is_counted = day in progress.counted
        return page(request, "past_day.html", metal=metal, is_counted=is_counted, **context)
    own = None if share.is_own else await _own_result(attempt, share)
    return page(
        request,
        "shared_day.html",
        share=share,
        metal=medal_of(share.result, daily),
        passes=await passes_of(share.result),
        comparison=own and compare(share.result, own, daily),
        own_passes=own and await passes_of(own),
        **context,
    )


async def start_day(request: HttpRequest, day: date) -> str:
    """The id of the game that the page's button leads to."""
    player, shared = await ensure_player(request), request.GET.get("from", "")
    is_ranked = "ranked" in request.POST
    if is_id(shared):
        remember_share(request, shared)
        # The form's `ranked` is ignored here: its page may be from before midnight, or from before
        # a game in another tab.
        earlier = await attempts.attempt_at(player.id, day)
        is_ranked = not await is_final(earlier) if earlier else takes_attempts(day)
    if is_ranked:
        return await attempts.start_attempt(player.id, day)
    terms = await attempts.start_unranked(player.id, day)
    remember_practice(request, terms)
    return terms.id


async def _own_result(attempt: OwnAttempt | None, share: _Share) -> Result | None:
    """The visitor's attempt once it is over or, if they made none, their best unranked game."""
    if attempt is None:
        return share.best_reply
    if attempt.result is None or isinstance(attempt.result, Result):
        return attempt.result
    return await save_result(await load_game(attempt.game_id))  # It has only just ended.


@sql
def _load(
    request: HttpRequest, day: date
) -> tuple[Daily | None, AttemptRows | None, _Share | None, BadgeProgress]:
    # A day that nobody has played has no deal yet, and merely looking must not start the solver.
    player, daily = find_visitor(request), dailies.stored_daily(day)
    share = _load_share(request, player, daily) if daily else None
    progress = badge_progress(player.id if player else None, day)
    return daily, load_attempt(player, day), share, progress


def _load_share(request: HttpRequest, player: Player | None, daily: Daily) -> _Share | None:
    result = next(iter(find_shared([request.GET.get("from", "")], daily.day)), None)
    if result is None or result.player_id is None:
        return None
    is_own, replies = result.player == player, []
    if player and not is_own:
        remember_share(request, result.game_id)
        replies = list(player.results.filter(day=daily.day))
    order = partial(day_order, counts_taken_back=daily.counts_taken_back)
    streak = streak_on(result.player_id, daily.day) if result.ranked else 0
    return _Share(result, streak, is_own, min(replies, key=order, default=None))
