"""The contents of the dialog that a table shows when its game is over."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.pages.daily_state import DailyState, daily_state
from frontend.pages.table import title_of
from games import clock
from games.engine.game import Game, Status
from games.engine.pyramid import ROWS, rows_emptied
from games.engine.scoring import score_parts
from games.models import Challenge, Kind, Result
from games.play.results import record
from games.refusals import Reason, Refused
from games.runtime.sql import sql
from games.web.links import public_url
from games.web.requests import allow, own_game
from leaderboards.boards import Board, Span
from leaderboards.ranking import Ranking
from leaderboards.statistics import best_score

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
    game, terms = stored.game, stored.terms
    row = await record(stored) if stored.is_final else None
    if game is None or row is None:
        raise Refused(Reason.NOT_OVER, "This game is not over yet.")
    context: dict[str, object] = {
        "title": title_of(terms),
        "result": row,
        "parts": score_parts(game.deal.rules, game.position) if game.score == row.score else [],
        "fastest_seconds": settings.FASTEST_MS // 1000,
    }
    player = await sql(lambda: row.player)()
    if player and not row.helped:
        best = await sql(best_score)(player.id, row.rules, apart_from=game_id)
        context["best"] = row.score if best is None else max(best, row.score)
        context["is_new_best"] = row.status == Status.WON if best is None else row.score > best
    if terms.kind is Kind.DAILY and terms.day:
        state = await daily_state(terms.day, player)
        context["today"] = state
        context["challenges"] = await sql(_challenges_followed)(row)
        context["place"] = await sql(_place_on_day)(row)
        context["share_text"] = _share_text(state, row, game, public_url(request, "/daily"))
    return render(request, "parts/result.html", context)


def _challenges_followed(row: Result) -> list[Challenge]:
    followed = Challenge.objects.filter(followers__results=row, result__day=row.day)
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
    beaten = 100 * ranking.count_behind(place.own.standing) // (total - 1) if total > 1 else None
    return DayPlace(place.own.rank, total, beaten, bars)


def _bar_floor(score: int) -> int:
    return max(floor for floor in _BAR_FLOORS if floor <= score)


def _share_text(state: DailyState, row: Result, game: Game, url: str) -> str:
    """Says how it went, and names no card or move."""
    rows = rows_emptied(game.position.pyramid)
    outcome = f"{row.score} points"
    if row.status == Status.WON:
        outcome += f" in {clock.duration_text(row.time_ms)}"
    streak = f" 🔥{state.streaks.current}" if state.streaks.current > 1 else ""
    picture = "🟨" * rows + "⬛" * (ROWS - rows)
    return f"Pyramid Daily #{state.number} ({state.level})\n{picture} {outcome}{streak}\n{url}"
