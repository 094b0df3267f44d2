"""Reads a board: a page of it, the rows around a player, and how its scores are spread.

Counting and skipping touch only the `board_order` index. Rows are fetched by key, a few at a time.
"""

from operator import attrgetter
from typing import NamedTuple

from django.db.models import BooleanField, Count, F, QuerySet
from django.db.models.expressions import RawSQL

from games.engine.refusals import Reason, Refused
from leaderboards.boards import Board
from leaderboards.models import Membership, Standing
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
    """One board, among everyone. Ties keep the order of their player ids."""

    def __init__(self, board: Board) -> None:
        self._standings = Standing.objects.filter(board=board.key)

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        total = self._standings.count()
        pages = _count_pages(total, size, number)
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
        tied_ahead = 0
        if standings and ahead:
            tied = self._standings.filter(sort_key=standings[0].sort_key)
            tied_ahead = tied.filter(player_id__lt=standings[0].player_id).count()
        return _with_ranks(standings, ahead, tied_ahead)


class GroupRanking:
    """One board, among a group's members. They are few, so it reads them all in one query."""

    def __init__(self, board: Board, group_id: str) -> None:
        members = Membership.objects.filter(group_id=group_id).values("player_id")
        standings = Standing.objects.filter(board=board.key, player_id__in=members)
        self._rows = _with_ranks(
            sorted(standings.select_related("player"), key=attrgetter(*_ORDER))
        )

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        total, skipped = len(self._rows), (number - 1) * size
        pages = _count_pages(total, size, number)
        return Page(number, pages, total, self._rows[skipped : skipped + size])

    def place_of(self, player_id: int) -> Place | None:
        for ahead, row in enumerate(self._rows):
            if row.standing.player_id == player_id:
                around = self._rows[max(0, ahead - _NEIGHBOURS) : ahead + _NEIGHBOURS + 1]
                return Place(row, ahead // PAGE_SIZE + 1, around)
        return None


def _count_pages(total: int, size: int, wanted: int) -> int:
    pages = max(1, -(-total // size))
    if wanted > pages:
        message = f"This board has {pages:,} {'page' if pages == 1 else 'pages'}."
        raise Refused(Reason.BAD_OPTION, message)
    return pages


def _with_ranks(standings: list[Standing], ahead: int = 0, tied_ahead: int = 0) -> list[Row]:
    rows: list[Row] = []
    for position, standing in enumerate(standings, ahead + 1):
        if not rows:
            rank = position - tied_ahead
        elif standing.sort_key != rows[-1].standing.sort_key:
            rank = position
        rows.append(Row(rank, standing))
    return rows
