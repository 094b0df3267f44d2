"""The contents of the dialog that a table shows when its game is over."""

from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.pages.climb import load_ascent
from frontend.pages.comparing import compare, find_shared
from frontend.pages.daily_state import daily_after
from frontend.pages.leaders import group_leaders
from frontend.pages.next_step import step_after
from frontend.pages.stage_result import stage_result
from frontend.pages.table_terms import title_of
from frontend.sharing import passes_of, share_text
from games.deals import dailies
from games.deals.climb import stage_numbered
from games.engine.scoring import score_parts
from games.models import Challenge, Daily, Kind, Player, Result
from games.play.results import save_result
from games.play.terms import Terms
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import shared_link
from games.web.remembering import remembered_board, remembered_group, remembered_shares
from games.web.requests import allow, own_game
from leaderboards.badges import badge_progress
from leaderboards.boards import Board, Span
from leaderboards.medals import medal_of
from leaderboards.ranking import Ranking
from leaderboards.statistics import best_score
from leaderboards.streaks import streak_on

# The lowest score of each bar in the picture of a day's scores. The last three are the clears.
_BAR_FLOORS = (0, 50, 100, 150, 200, 250, 615, 715, 815)
_BAR_HEIGHT = 60


class Bar(NamedTuple):
    label: str
    players: int
    height: int
    is_own: bool


class DayPlace(NamedTuple):
    rank: int
    total: int
    percent_beaten: int | None
    bars: list[Bar]


@allow("GET")
async def result(request: HttpRequest, game_id: str) -> HttpResponse:
    stored = await own_game(request, game_id)
    game, counted, terms = stored.game, stored.result, stored.terms
    row = await save_result(stored) if stored.is_final else None
    if game is None or counted is None or row is None:
        raise Refused(Reason.NOT_OVER, "This game is not over yet.")
    if terms.stage:
        return await stage_result(request, stage_numbered(terms.stage), row, counted)
    daily = await dailies.daily_for(row.day) if row.day else None
    context, streak = await _load(request, terms, row, daily)
    context |= {
        "title": title_of(terms),
        "result": row,
        "parts": score_parts(game.deal.rules, counted.position),
        "is_earlier_try": stored.is_past_its_best,
        "credit_seconds": stored.credit_ms // 100 / 10,
        "fastest_seconds": settings.FASTEST_MS // 1000,
    }
    if daily and terms.kind is Kind.DAILY:
        passes = await passes_of(row)
        link = shared_link(request, "past-day", daily.day, **{"from": row.game_id})
        context |= {
            "today": {"daily": daily, "next": daily_after(daily.day)},
            "metal": medal_of(row, daily),
            "streak": streak,
            "passes": passes,
            "share_text": share_text(row, daily, passes, streak, link),
        }
    return render(request, "parts/result.html", context)


@sql
def _load(
    request: HttpRequest, terms: Terms, row: Result, daily: Daily | None
) -> tuple[dict[str, object], int]:
    player, streak = row.player, 0
    context: dict[str, object] = {}
    if player and (unaided := row.unaided_score) is not None:
        best = best_score(player.id, row.rules, apart_from=row.game_id)
        context["best"] = unaided if best is None else max(best, unaided)
        is_higher = row.cleared if best is None else row.score > best
        context["is_new_best"] = is_higher and not row.helped
    if player and daily:
        load_ascent(request, player)  # A badge may have just unlocked a card back.
        shared = find_shared(remembered_shares(request), daily.day)
        friend = next((each for each in shared if each.player != player), None)
        context |= {
            "challenges": _challenges_followed(row),
            "comparison": friend and compare(friend, row, daily),
            "progress": badge_progress(player.id, daily.day),
            "next_step": step_after(terms, player, is_own=True),
        }
        if row.kind == Kind.DAILY:
            context |= {"place": _place_on_day(row)} | _own_group(request, player, daily.day)
            context["offers_install"] = _offers_install(request, player)
            streak = streak_on(player.id, daily.day) if row.ranked else 0
    return context, streak


def _offers_install(request: HttpRequest, player: Player) -> bool:
    """Installing the app is offered once on each device, from the player's second daily on."""
    dailies_played = Result.objects.filter(player=player, kind=Kind.DAILY)
    if request.session.get("offered_install") or not dailies_played[1:].exists():
        return False
    request.session["offered_install"] = True
    return True


def _own_group(request: HttpRequest, player: Player, day: date) -> dict[str, object]:
    leaders = group_leaders(player, day, remembered_group(request))
    group = leaders.group if leaders else None
    return {"leaders": leaders, "opens_on_group": group and group.id == remembered_board(request)}


def _challenges_followed(row: Result) -> list[Challenge]:
    followed = Challenge.objects.filter(
        followers__results=row, result__day=row.day, result__hidden=False
    )
    return list(followed.exclude(result=row).select_related("result__player")[:3])


def _place_on_day(row: Result) -> DayPlace | None:
    if not (row.ranked and row.day and row.player_id):
        return None
    ranking = Ranking(Board(Span.DAILY, row.day))
    place = ranking.place_of(row.player_id)
    if place is None:
        return None
    counts = dict.fromkeys(_BAR_FLOORS, 0)
    for score, players in ranking.players_by_score.items():
        counts[_bar_floor(score)] += players
    total, tallest = sum(counts.values()), max(1, *counts.values())
    bars = [
        Bar(
            str(floor),
            players,
            -(-players * _BAR_HEIGHT // tallest),
            floor == _bar_floor(row.score),
        )
        for floor, players in counts.items()
    ]
    beaten = 100 * ranking.count_behind(place.own.row) // (total - 1) if total > 1 else None
    return DayPlace(place.own.rank, total, beaten, bars)


def _bar_floor(score: int) -> int:
    return max(floor for floor in _BAR_FLOORS if floor <= score)
