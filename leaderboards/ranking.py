"""Reads a board: a page of it, the rows around a player, and how its scores are spread.

Counting and skipping touch only the `board_order` index. Rows are fetched by key, a few at a time.
"""

from typing import NamedTuple

from django.db.models import BooleanField, Count, F, QuerySet
from django.db.models.expressions import RawSQL

from games.engine.refusals import Reason, Refused
from leaderboards.boards import Board
from leaderboards.models import Standing
from leaderboards.standings import SCORE_UNIT

PAGE_SIZE = 50
_NEIGHBOURS = 2
_ORDER = ("sort_key", "player_id")

_Key = tuple[int, int]


class Row(NamedTuple):
    rank: int
    standing: Standing


class Page(NamedTuple):
    number: int
    pages: int
    total: int
    rows: list[Row]


class Place(NamedTuple):
    own: Row
    page: int
    rows: list[Row]
    """The player's row between its neighbours."""


class Ranking:
    """One board, among everyone or among some players. Ties keep the order of their player ids."""

    def __init__(self, board: Board, among: list[int] | None = None) -> None:
        self._standings = Standing.objects.filter(board=board.key)
        if among is not None:
            self._standings = self._standings.filter(player_id__in=among)

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        total = self._standings.count()
        pages = max(1, -(-total // size))
        if number > pages:
            message = f"This board has {pages:,} {'page' if pages == 1 else 'pages'}."
            raise Refused(Reason.BAD_OPTION, message)
        skipped = (number - 1) * size
        # From whichever end is nearer.
        if 2 * skipped <= total:
            ordered, offset = self._standings.order_by(*_ORDER), skipped
        else:
            ordered, offset = self._standings.order_by(*_ORDER).reverse(), total - 1 - skipped
        first = list(ordered.values_list(*_ORDER)[offset : offset + 1])
        standings = list(self._from(">=", first[0])[:size]) if first else []
        return Page(number, pages, total, self._ranked(standings, skipped))

    def place_of(self, player_id: int) -> Place | None:
        sort_key = self._standings.filter(player_id=player_id).values_list("sort_key", flat=True)
        if not (found := list(sort_key)):
            return None
        key = found[0], player_id
        ahead = self._from("<", key).count()
        above = list(self._from("<", key).reverse()[:_NEIGHBOURS])[::-1]
        below = list(self._from(">=", key)[: _NEIGHBOURS + 1])
        rows = self._ranked(above + below, ahead - len(above))
        own = next((row for row in rows if row.standing.player_id == player_id), None)
        return own and Place(own, ahead // PAGE_SIZE + 1, rows)

    def count_behind(self, standing: Standing) -> int:
        return self._standings.filter(sort_key__gt=standing.sort_key).count()

    def players_by_score(self) -> dict[int, int]:
        points = (SCORE_UNIT - 1 - F("sort_key")) / SCORE_UNIT
        counts = self._standings.annotate(points=points).values("points").annotate(n=Count("*"))
        return dict(counts.values_list("points", "n"))

    def _from(self, comparison: str, key: _Key) -> QuerySet[Standing]:
        # A row comparison is the one form that both databases answer with a single index range.
        condition = RawSQL(  # noqa: S611
            f"(sort_key, player_id) {comparison} (%s, %s)", key, output_field=BooleanField()
        )
        return self._standings.filter(condition).select_related("player").order_by(*_ORDER)

    def _ranked(self, standings: list[Standing], ahead: int) -> list[Row]:
        """Ranks consecutive standings, given how many come before the first."""
        rows: list[Row] = []
        for position, standing in enumerate(standings, ahead + 1):
            if rows:
                is_tied = standing.sort_key == rows[-1].standing.sort_key
                rank = rows[-1].rank if is_tied else position
            elif ahead:
                tied = self._standings.filter(sort_key=standing.sort_key)
                rank = position - tied.filter(player_id__lt=standing.player_id).count()
            else:
                rank = 1
            rows.append(Row(rank, standing))
        return rows
