"""Reads a board: a page of it, the rows around a player, and how its scores are spread.

The tallies skip whole scores, so counting touches only the index entries of a single score.
"""

from operator import attrgetter
from typing import NamedTuple

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from games.engine.orderings import SCORE_UNIT, ranks
from games.phrases import counted
from games.refusals import Reason, Refused
from leaderboards.boards import Board
from leaderboards.models import BoardRow, Membership, Tally

PAGE_SIZE = 50
_NEIGHBOURS = 2
_ORDER = ("sort_key", "player_id")

_Key = tuple[int, int]


class RankedRow(NamedTuple):
    rank: int
    row: BoardRow


class Page(NamedTuple):
    number: int
    pages: int
    total: int
    rows: list[RankedRow]


class Place(NamedTuple):
    own: RankedRow
    page: int
    rows: list[RankedRow]
    """The player's row between its neighbours."""


class Ranking:
    """One board, among everyone. Ties keep the order of their player ids."""

    def __init__(self, board: Board) -> None:
        self._board = BoardRow.objects.filter(board=board.key)
        tallies = Tally.objects.filter(board=board.key, players__gt=0).order_by("-score")
        self.players_by_score = dict(tallies.values_list("score", "players"))
        self.total = sum(self.players_by_score.values())

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        pages, skipped = _count_pages(self.total, size, number), (number - 1) * size
        first = self._key_at(skipped)
        rows = list(self._rows_from(">=", first)[:size]) if first else []
        return Page(number, pages, self.total, self._ranked(rows, skipped))

    def place_of(self, player_id: int) -> Place | None:
        found = self._board.filter(player_id=player_id).values_list("score", "sort_key")
        for score, sort_key in found:
            key = sort_key, player_id
            ahead = self._count_before(score, key)
            above = list(self._rows_from("<", key).reverse()[:_NEIGHBOURS])[::-1]
            below = list(self._rows_from(">=", key)[: _NEIGHBOURS + 1])
            rows = self._ranked(above + below, ahead - len(above))
            own = next((each for each in rows if each.row.player_id == player_id), None)
            return own and Place(own, ahead // PAGE_SIZE + 1, rows)
        return None

    def count_behind(self, row: BoardRow) -> int:
        return self.total - self._count_before(row.score, (row.sort_key + 1, 0))

    def _key_at(self, position: int) -> _Key | None:
        for score, players in self.players_by_score.items():
            if position < players:
                lowest = -score * SCORE_UNIT
                same_score = self._board.filter(sort_key__range=(lowest, lowest + SCORE_UNIT - 1))
                keys = same_score.order_by(*_ORDER).values_list(*_ORDER)
                if 2 * position > players:  # From whichever end is nearer.
                    keys, position = keys.reverse(), players - 1 - position
                return next(iter(keys[position : position + 1]), None)
            position -= players
        return None

    def _count_before(self, score: int, key: _Key) -> int:
        """With a player id of 0, only those strictly better."""
        higher = sum(players for each, players in self.players_by_score.items() if each > score)
        same_score = self._board.filter(sort_key__gte=-score * SCORE_UNIT)
        quicker = same_score.filter(sort_key__lt=key[0]).count()
        tied = self._board.filter(sort_key=key[0], player_id__lt=key[1]).count() if key[1] else 0
        return higher + quicker + tied

    def _rows_from(self, comparison: str, key: _Key) -> QuerySet[BoardRow]:
        # A row comparison is the one form that both databases answer with a single index range.
        condition = RawSQL(  # noqa: S611
            f"(sort_key, player_id) {comparison} (%s, %s)", key, output_field=BooleanField()
        )
        return self._board.filter(condition).select_related("player").order_by(*_ORDER)

    def _ranked(self, rows: list[BoardRow], ahead: int) -> list[RankedRow]:
        """Ranks consecutive rows, given how many come before the first."""
        if not (rows and ahead):
            return _with_ranks(rows)
        better = self._count_before(rows[0].score, (rows[0].sort_key, 0))
        return _with_ranks(rows, ahead, tied_ahead=ahead - better)


class GroupRanking:
    """One board, among a group's members. They are few, so it reads them all in one query."""

    def __init__(self, board: Board, group_id: str) -> None:
        members = Membership.objects.filter(group_id=group_id).values("player_id")
        rows = BoardRow.objects.filter(board=board.key, player_id__in=members)
        self._rows = _with_ranks(sorted(rows.select_related("player"), key=attrgetter(*_ORDER)))

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        total, skipped = len(self._rows), (number - 1) * size
        pages = _count_pages(total, size, number)
        return Page(number, pages, total, self._rows[skipped : skipped + size])

    def place_of(self, player_id: int) -> Place | None:
        for ahead, own in enumerate(self._rows):
            if own.row.player_id == player_id:
                around = self._rows[max(0, ahead - _NEIGHBOURS) : ahead + _NEIGHBOURS + 1]
                return Place(own, ahead // PAGE_SIZE + 1, around)
        return None


def _count_pages(total: int, size: int, wanted: int) -> int:
    pages = max(1, -(-total // size))
    if wanted > pages:
        message = counted(
            "This board has %(count)s page.", "This board has %(count)s pages.", pages
        )
        raise Refused(Reason.BAD_OPTION, message)
    return pages


def _with_ranks(rows: list[BoardRow], ahead: int = 0, tied_ahead: int = 0) -> list[RankedRow]:
    keys = (row.sort_key for row in rows)
    return list(map(RankedRow, ranks(keys, ahead, tied_ahead), rows))
