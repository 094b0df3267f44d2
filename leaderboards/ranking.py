"""Reads a board: a page of it, the rows around a player, and how its scores are spread.

The tallies skip whole scores, so counting touches only the index entries of a single score.
"""

from typing import NamedTuple

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from games.engine.orderings import ranks
from games.phrases import counted
from games.refusals import Reason, Refused
from leaderboards.boards import Board
from leaderboards.models import BoardRow, Membership, Tally

PAGE_SIZE = 50
_NEIGHBOURS = 2
_TIE_BREAKS = ("taken_back", "time_ms", "player_id")


class _Key(NamedTuple):
    """A point in a board's order."""

    score: int
    taken_back: int
    time_ms: int
    player_id: int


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
        self._board = BoardRow.objects.filter(board=board.key).order_by("-score", *_TIE_BREAKS)
        tallies = Tally.objects.filter(board=board.key, players__gt=0).order_by("-score")
        self.players_by_score = dict(tallies.values_list("score", "players"))
        self.total = sum(self.players_by_score.values())

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        pages, skipped = _count_pages(self.total, size, number), (number - 1) * size
        first = self._key_at(skipped)
        rows = self._rows_from(first, size) if first else []
        return Page(number, pages, self.total, self._ranked(rows, skipped))

    def place_of(self, player_id: int) -> Place | None:
        for found in self._board.filter(player_id=player_id).values_list(*_Key._fields):
            key = _Key(*found)
            ahead = self._count_before(key)
            above = self._rows_before(key, min(ahead, _NEIGHBOURS))
            below = self._rows_from(key, _NEIGHBOURS + 1)
            rows = self._ranked(above + below, ahead - len(above))
            own = next((each for each in rows if each.row.player_id == player_id), None)
            return own and Place(own, ahead // PAGE_SIZE + 1, rows)
        return None

    def count_behind(self, row: BoardRow) -> int:
        return self.total - self._count_before(_Key(row.score, row.taken_back, row.time_ms + 1, 0))

    def _key_at(self, position: int) -> _Key | None:
        for score, players in self.players_by_score.items():
            if position < players:
                keys = self._board.filter(score=score).values_list(*_TIE_BREAKS)
                if 2 * position > players:  # From whichever end is nearer.
                    keys, position = keys.reverse(), players - 1 - position
                return next((_Key(score, *key) for key in keys[position : position + 1]), None)
            position -= players
        return None

    def _count_before(self, key: _Key) -> int:
        """With a player id of 0, only those strictly better."""
        higher = sum(players for each, players in self.players_by_score.items() if each > key.score)
        return higher + self._same_score("<", key).count()

    def _rows_from(self, key: _Key, count: int) -> list[BoardRow]:
        rows = _first(self._same_score(">=", key), count)
        if any(score < key.score for score in self.players_by_score):
            rows += _first(self._board.filter(score__lt=key.score), count - len(rows))
        return rows

    def _rows_before(self, key: _Key, count: int) -> list[BoardRow]:
        rows = _first(self._same_score("<", key).reverse(), count)
        rows += _first(self._board.filter(score__gt=key.score).reverse(), count - len(rows))
        return rows[::-1]

    def _same_score(self, comparison: str, key: _Key) -> QuerySet[BoardRow]:
        # A row comparison is the one form that both databases answer with a single index range.
        # The score cannot be part of it, because it runs the other way.
        condition = RawSQL(  # noqa: S611
            f"({', '.join(_TIE_BREAKS)}) {comparison} (%s, %s, %s)",
            key[1:],
            output_field=BooleanField(),
        )
        return self._board.filter(condition, score=key.score)

    def _ranked(self, rows: list[BoardRow], ahead: int) -> list[RankedRow]:
        """Ranks consecutive rows, given how many come before the first."""
        if not (rows and ahead):
            return _with_ranks(rows)
        first = rows[0]
        better = self._count_before(_Key(first.score, first.taken_back, first.time_ms, 0))
        return _with_ranks(rows, ahead, tied_ahead=ahead - better)


class GroupRanking:
    """One board, among a group's members. They are few, so it reads them all in one query."""

    def __init__(self, board: Board, group_id: str) -> None:
        members = Membership.objects.filter(group_id=group_id).values("player_id")
        rows = BoardRow.objects.filter(board=board.key, player_id__in=members)
        in_order = sorted(rows.select_related("player"), key=lambda row: (row.order, row.player_id))
        self._rows = _with_ranks(in_order)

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


def _first(rows: QuerySet[BoardRow], count: int) -> list[BoardRow]:
    return list(rows.select_related("player")[:count]) if count else []


def _count_pages(total: int, size: int, wanted: int) -> int:
    pages = max(1, -(-total // size))
    if wanted > pages:
        message = counted(
            "This board has %(count)s page.", "This board has %(count)s pages.", pages
        )
        raise Refused(Reason.BAD_OPTION, message)
    return pages


def _with_ranks(rows: list[BoardRow], ahead: int = 0, tied_ahead: int = 0) -> list[RankedRow]:
    keys = (row.order for row in rows)
    return list(map(RankedRow, ranks(keys, ahead, tied_ahead), rows))
