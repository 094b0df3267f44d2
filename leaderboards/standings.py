"""Keeps a player's standings in step with their ranked results."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import QuerySet

from games.engine.game import Status
from games.models import Result
from leaderboards.boards import Board, Span
from leaderboards.models import Standing
from leaderboards.streaks import longest_streak

SCORE_UNIT = 1 << 40
"""More milliseconds than anyone will play, so that time breaks ties and never outweighs a point."""

_ADD_TO_TALLY = """
INSERT INTO leaderboards_tally (board, score, players) VALUES (%s, %s, %s)
ON CONFLICT (board, score) DO UPDATE SET players = leaderboards_tally.players + excluded.players
"""


class DayResult(NamedTuple):
    day: date
    status: str
    score: int
    time_ms: int
    undos: int
    game_id: str


def refresh_standings(player_id: int, days: Iterable[date]) -> None:
    """Works out afresh each board that covers one of the days. Call it with the player locked."""
    ranked = Result.objects.filter(player_id=player_id, ranked=True, hidden=False)
    results = [DayResult(*row) for row in ranked.values_list(*DayResult._fields)]
    boards = {board.key: board for board in (Board(span, day) for day in days for span in Span)}
    standings = [
        standing
        for board in boards.values()
        if (standing := standing_on(board, player_id, results))
    ]
    _replace(Standing.objects.filter(player_id=player_id, board__in=boards), standings)


def remove_standings(player_id: int) -> None:
    """Call it with the player locked, before deleting them: a cascade would miss the tallies."""
    _replace(Standing.objects.filter(player_id=player_id), [])


def standing_on(board: Board, player_id: int, results: list[DayResult]) -> Standing | None:
    if first_day := board.first_day:
        results = [r for r in results if Board(board.span, r.day).first_day == first_day]
    cleared = {result.day for result in results if result.status == Status.WON}
    if board.span is Span.STREAKS:
        has_place, score, time_ms = bool(cleared), longest_streak(cleared), 0
    else:
        has_place = bool(results)
        score, time_ms = sum(r.score for r in results), sum(r.time_ms for r in results)
    if not has_place:
        return None
    return Standing(
        board=board.key,
        player_id=player_id,
        sort_key=time_ms - score * SCORE_UNIT,
        score=score,
        time_ms=time_ms,
        played=len(results),
        cleared=len(cleared),
        undos=sum(result.undos for result in results),
        game_id=results[0].game_id if board.span is Span.DAILY else "",
    )


def _replace(old: QuerySet[Standing], new: list[Standing]) -> None:
    changes = Counter((standing.board, standing.score) for standing in new)
    if before := list(old.values_list("board", "score")):
        changes.subtract(before)
        old.delete()
    Standing.objects.bulk_create(new)
    with connection.cursor() as cursor:
        # In one order, so that two players' transactions cannot deadlock.
        rows = [(*key, change) for key, change in sorted(changes.items()) if change]
        cursor.executemany(_ADD_TO_TALLY, rows)
