"""Keeps a player's rows on the boards in step with their ranked results and their rating."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet

from games.deals.zones import read_calendar
from games.engine.game import Status
from games.models import Kind, Player, Rating, Result
from leaderboards.boards import (
    DUELS_TO_BE_LISTED,
    SPANS_OF_DAILIES,
    Board,
    Span,
    dailies_by_time_alone,
)
from leaderboards.models import BoardRow
from leaderboards.streaks import longest_streak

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
    taken_back: int
    game_id: str
    by_time_alone: bool = False
    """Its day is from before moves taken back broke ties."""


def refresh_rows(player_ids: Collection[int], days: Iterable[date]) -> None:
    """Works out afresh each board that covers one of the days. Call it with the players locked."""
    read_calendar()  # Streaks need to know which days a change of time zone cut short.
    ranked = Result.objects.filter(player_id__in=player_ids, ranked=True, hidden=False).annotate(
        by_time_alone=Exists(dailies_by_time_alone().filter(day=OuterRef("day")))
    )
    results: defaultdict[int, list[DayResult]] = defaultdict(list)
    for player_id, *fields in ranked.values_list("player_id", *DayResult._fields):
        results[player_id].append(DayResult(*fields))
    boards = {
        board.key: board
        for board in (Board(span, day) for day in days for span in SPANS_OF_DAILIES)
    }
    rows = (row_on(board, *own) for own in results.items() for board in boards.values())
    old = BoardRow.objects.filter(player_id__in=player_ids, board__in=boards)
    _replace(old, [row for row in rows if row])


def count_results(results: Sequence[Result]) -> None:
    if dailies := [each for each in results if each.kind == Kind.DAILY]:
        players = {each.player_id for each in dailies if each.player_id}
        refresh_rows(players, {each.day for each in dailies if each.day})


def count_ratings(ratings: Sequence[Rating]) -> None:
    rows = [
        BoardRow(
            board=Span.RATING.value,
            player_id=each.player_id,
            score=round(each.mu),
            time_ms=0,
            played=each.duels,
            cleared=each.won,
            undos=0,
        )
        for each in ratings
        if each.duels >= DUELS_TO_BE_LISTED and not each.hidden
    ]
    players = [each.player_id for each in ratings]
    _replace(BoardRow.objects.filter(player_id__in=players, board=Span.RATING), rows)


def ids_on_rating_board() -> QuerySet[BoardRow, int]:
    return BoardRow.objects.filter(board=Span.RATING).values_list("player_id", flat=True)


def merge_rows(kept: Player, absorbed: Player) -> None:
    remove_rows(absorbed)
    refresh_rows([kept.id], kept.attempts.values_list("day", flat=True))


def remove_rows(player: Player) -> None:
    """Call it with the player locked, before deleting them: a cascade would miss the tallies."""
    _replace(BoardRow.objects.filter(player=player), [])


def row_on(board: Board, player_id: int, results: list[DayResult]) -> BoardRow | None:
    if first_day := board.first_day:
        results = [r for r in results if Board(board.span, r.day).first_day == first_day]
    cleared = {result.day for result in results if result.status == Status.WON}
    if board.span is Span.STREAKS:
        has_place, score, taken_back, time_ms = bool(cleared), longest_streak(cleared), 0, 0
    else:
        has_place = bool(results)
        score, time_ms = sum(r.score for r in results), sum(r.time_ms for r in results)
        taken_back = sum(r.taken_back for r in results if not r.by_time_alone)
    if not has_place:
        return None
    return BoardRow(
        board=board.key,
        player_id=player_id,
        score=score,
        taken_back=taken_back,
        time_ms=time_ms,
        played=len(results),
        cleared=len(cleared),
        undos=sum(result.undos for result in results),
        game_id=results[0].game_id if board.span is Span.DAILY else "",
    )


def _replace(old: QuerySet[BoardRow], new: list[BoardRow]) -> None:
    changes = Counter((row.board, row.score) for row in new)
    if before := list(old.values_list("board", "score")):
        changes.subtract(before)
        old.delete()
    BoardRow.objects.bulk_create(new)
    with connection.cursor() as cursor:
        # In one order, so that two players' transactions cannot deadlock.
        rows = [(*key, change) for key, change in sorted(changes.items()) if change]
        cursor.executemany(_ADD_TO_TALLY, rows)
