"""Reads a board: a page of it, the rows around a player, and how its scores are spread.

The tallies say how many players have each score, so a count need only read rows of one score.
"""

from typing import NamedTuple

from games.engine.orderings import ranks
from games.phrases import counted
from games.players.roster import PLAYER_IDS
from games.refusals import Reason, Refused
from leaderboards.boards import Board, Span
from leaderboards.row_reader import Key, NamedRow, RowReader

PAGE_SIZE = 50
_NEIGHBOURS = 2


class RankedRow(NamedTuple):
    rank: int
    row: NamedRow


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
        self._reader = RowReader(board.key)
        self._has_tie_breaks = board.span not in (Span.STREAKS, Span.RATING)
        self.players_by_score = self._reader.players_by_score()
        self.total = sum(self.players_by_score.values())

    def page(self, number: int, size: int = PAGE_SIZE) -> Page:
        pages, skipped = _count_pages(self.total, size, number), (number - 1) * size
        first = self._key_at(skipped)
        rows = self._rows_from(first, size) if first else []
        return Page(number, pages, self.total, self._ranked(rows, skipped))

    def place_of(self, player_id: int) -> Place | None:
        found = self._reader.of_player(player_id)
        if found is None:
            return None
        ahead = self._count_before(found.key)
        above = self._rows_before(found.key, min(ahead, _NEIGHBOURS))
        below = self._rows_from(found.key, _NEIGHBOURS + 1)
        rows = self._ranked(above + below, ahead - len(above))
        own = next((each for each in rows if each.row.player_id == player_id), None)
        return own and Place(own, ahead // PAGE_SIZE + 1, rows)

    def count_behind(self, row: NamedRow) -> int:
        return self.total - self._count_before(row.key._replace(player_id=PLAYER_IDS.stop))

    def _key_at(self, position: int) -> Key | None:
        for score, players in self.players_by_score.items():
            if position < players:
                backwards = 2 * position > players  # From whichever end is nearer.
                skipped = players - 1 - position if backwards else position
                return self._reader.key_at(score, skipped, backwards=backwards)
            position -= players
        return None

    def _count_higher(self, score: int) -> int:
        return sum(players for each, players in self.players_by_score.items() if each > score)

    def _count_before(self, key: Key) -> int:
        higher = self._count_higher(key.score)
        if self._has_tie_breaks:
            return higher + self._reader.count_before(key)
        # Very many players can share one score here, so count from the nearer end of the tie. Ids
        # are random, so the shorter range of ids has the fewer players.
        lower_ids, other_ids = range(key.player_id), range(key.player_id, PLAYER_IDS.stop)
        if len(lower_ids) < len(other_ids):
            return higher + self._reader.count_tied(key, lower_ids)
        equal = self.players_by_score.get(key.score, 0)
        # The tallies were read earlier, so they may lack a row that the count finds.
        return higher + max(0, equal - self._reader.count_tied(key, other_ids))

    def _rows_from(self, key: Key, count: int) -> list[NamedRow]:
        rows = self._reader.from_key(key, count)
        if len(rows) < count and any(score < key.score for score in self.players_by_score):
            rows += self._reader.below_score(key.score, count - len(rows))
        return rows

    def _rows_before(self, key: Key, count: int) -> list[NamedRow]:
        rows = self._reader.before_key(key, count) if count else []
        if len(rows) < count:
            rows += self._reader.above_score(key.score, count - len(rows))
        return rows[::-1]

    def _ranked(self, rows: list[NamedRow], ahead: int) -> list[RankedRow]:
        """Ranks consecutive rows, given how many come before the first."""
        if not (rows and ahead):
            return _with_ranks(rows)
        first = rows[0]
        if self._has_tie_breaks:
            tied_ahead = self._reader.count_tied(first.key, range(first.player_id))
        else:
            tied_ahead = ahead - self._count_higher(first.score)
        return _with_ranks(rows, ahead, tied_ahead)


class GroupRanking:
    """One board, among a group's members. They are few, so it reads them all in one query."""

    def __init__(self, board: Board, group_id: str) -> None:
        rows = RowReader(board.key).of_group(group_id)
        self._rows = _with_ranks(sorted(rows, key=lambda row: (row.order, row.player_id)))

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


def _with_ranks(rows: list[NamedRow], ahead: int = 0, tied_ahead: int = 0) -> list[RankedRow]:
    keys = (row.order for row in rows)
    return list(map(RankedRow, ranks(keys, ahead, tied_ahead), rows))
