"""The contents of the dialog that a table shows when its game is over."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from frontend import club
from frontend.labels import LABELS
from frontend.pages.daily_state import DailyRows, DailyState, daily_state, load_streaks
from frontend.pages.rendering import title_of
from games import clock
from games.engine.game import GameResult
from games.engine.pyramid import ROWS, rows_emptied
from games.engine.scoring import score_parts
from games.models import Challenge, Kind, Result
from games.play.results import save_result
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_link
from games.web.requests import allow, own_game
from leaderboards.boards import Board, Span
from leaderboards.medals import medal_for
from leaderboards.ranking import Ranking
from leaderboards.statistics import best_score
from leaderboards.streaks import Streaks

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
    context, streaks = await _load(row)
    context |= {
        "title": title_of(terms),
        "result": row,
        "parts": score_parts(game.deal.rules, counted.position),
        "is_earlier_try": stored.is_past_its_best,
        "fastest_seconds": settings.FASTEST_MS // 1000,
    }
    if terms.kind is Kind.DAILY and terms.day:
        state = context["today"] = await daily_state(terms.day, DailyRows(streaks))
        link = public_link(request, "past-day", terms.day.isoformat())
        context["share_text"] = _share_text(state, counted, link)
        if row.ranked and not row.hidden:
            context["metal"] = medal_for(
                cleared=row.cleared,
                score=row.score,
                undos=row.undos,
                best_possible=state.daily.best_score,
            )
    return render(request, "parts/result.html", context)


@sql
def _load(row: Result) -> tuple[dict[str, object], Streaks]:
    player, is_daily = row.player, row.kind == Kind.DAILY
    context: dict[str, object] = {}
    if player and (unaided := row.unaided_score) is not None:
        best = best_score(player.id, row.rules, apart_from=row.game_id)
        context["best"] = unaided if best is None else max(best, unaided)
        is_higher = row.cleared if best is None else row.score > best
        context["is_new_best"] = is_higher and not row.helped
    if row.day:
        context |= {"challenges": _challenges_followed(row), "place": _place_on_day(row)}
    return context, load_streaks(player if is_daily else None)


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


def _share_text(state: DailyState, counted: GameResult, url: str) -> str:
    """Says how it went, and names no card or move."""
    heading = _("%(site)s Daily #%(number)s (%(level)s)") % {
        "site": club.short_name(),
        "number": state.number,
        "level": LABELS[state.level].lower(),
    }
    score = counted.score
    if counted.cleared:
        outcome = ngettext("%(score)s point in %(time)s", "%(score)s points in %(time)s", score)
    else:
        outcome = ngettext("%(score)s point", "%(score)s points", score)
    outcome %= {"score": score, "time": clock.duration_text(counted.time_ms)}
    rows = rows_emptied(counted.position.pyramid)
    picture = "🟨" * rows + "⬛" * (ROWS - rows)
    streak = f" 🔥{state.streaks.current}" if state.streaks.current > 1 else ""
    return f"{heading}\n{picture} {outcome}{streak}\n{url}"
