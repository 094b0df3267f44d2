"""The SQL that reads one board, each statement a single range of one index.

It is written out, and gives tuples, because the ORM's own work was most of a request's time.
"""

from typing import Any, NamedTuple

from django.db import connection

from games.engine.orderings import board_order
from games.models import name_to_show

_TIE_BREAKS = "taken_back, time_ms, player_id"
_FORWARDS = f"score DESC, {_TIE_BREAKS}"
_BACKWARDS = "score, taken_back DESC, time_ms DESC, player_id DESC"
# A row comparison is the one form that both databases answer with a single index range.
# The score cannot be part of it, because it runs the other way.
_BEFORE_KEY = f"score = %s AND ({_TIE_BREAKS}) < (%s, %s, %s)"
_FROM_KEY = f"score = %s AND ({_TIE_BREAKS}) >= (%s, %s, %s)"


class Key(NamedTuple):
    """A point in a board's order."""

    score: int
    taken_back: int
    time_ms: int
    player_id: int


class NamedRow(NamedTuple):
    """A board's row, with its player's name."""

    score: int
    taken_back: int
    time_ms: int
    player_id: int
    played: int
    cleared: int
    undos: int
    game_id: str
    name: str
    name_hidden: bool
    tag: str

    @property
    def key(self) -> Key:
        return Key(self.score, self.taken_back, self.time_ms, self.player_id)

    @property
    def order(self) -> tuple[int, int, int]:
        return board_order(score=self.score, taken_back=self.taken_back, time_ms=self.time_ms)

    @property
    def shown_name(self) -> str:
        return name_to_show(self.name, is_hidden=self.name_hidden)


class RowReader:
    """Reads the rows of one board.

    A method that takes a `Key` finds only rows with that key's score. `before_key` and
    `above_score` read backwards, and so give the nearest row first.
    """

    def __init__(self, board_key: str) -> None:
        self._board_key = board_key

    def players_by_score(self) -> dict[int, int]:
        """How many players have each score, from the highest score down."""
        tallies = "players > 0 ORDER BY score DESC"
        return dict(self._select("score, players FROM leaderboards_tally", tallies))

    def of_player(self, player_id: int) -> NamedRow | None:
        return next(iter(self._rows("player_id = %s", player_id)), None)

    def of_group(self, group_id: str) -> list[NamedRow]:
        """The rows come unsorted, because to sort them a database may walk the whole board."""
        members = "SELECT player_id FROM leaderboards_membership WHERE group_id = %s"
        return self._rows(f"player_id IN ({members})", group_id)

    def from_key(self, key: Key, count: int) -> list[NamedRow]:
        return self._rows(f"{_FROM_KEY} ORDER BY {_FORWARDS} LIMIT %s", *key, count)

    def before_key(self, key: Key, count: int) -> list[NamedRow]:
        return self._rows(f"{_BEFORE_KEY} ORDER BY {_BACKWARDS} LIMIT %s", *key, count)

    def below_score(self, score: int, count: int) -> list[NamedRow]:
        return self._rows(f"score < %s ORDER BY {_FORWARDS} LIMIT %s", score, count)

    def above_score(self, score: int, count: int) -> list[NamedRow]:
        return self._rows(f"score > %s ORDER BY {_BACKWARDS} LIMIT %s", score, count)

    def key_at(self, score: int, skipped: int, *, backwards: bool) -> Key | None:
        condition = (
            f"score = %s ORDER BY {_BACKWARDS if backwards else _FORWARDS} LIMIT 1 OFFSET %s"
        )
        keys = f"score, {_TIE_BREAKS} FROM leaderboards_boardrow"
        return next(map(Key._make, self._select(keys, condition, score, skipped)), None)

    def count_before(self, key: Key) -> int:
        return self._count(_BEFORE_KEY, *key)

    def count_tied(self, key: Key, ids: range) -> int:
        """Counts the rows that tie with the key, and whose player id is in `ids`."""
        tied = "score = %s AND taken_back = %s AND time_ms = %s"
        among = "player_id >= %s AND player_id < %s"
        return self._count(f"{tied} AND {among}", *key[:3], ids.start, ids.stop)

    def _count(self, condition: str, *values: int) -> int:
        return int(self._select("count(*) FROM leaderboards_boardrow", condition, *values)[0][0])

    def _rows(self, condition: str, *values: int | str) -> list[NamedRow]:
        tables = "leaderboards_boardrow JOIN games_player ON games_player.id = player_id"
        rows = self._select(f"{', '.join(NamedRow._fields)} FROM {tables}", condition, *values)
        return list(map(NamedRow._make, rows))

    def _select(self, source: str, condition: str, *values: int | str) -> list[Any]:
        with connection.cursor() as cursor:
            statement = f"SELECT {source} WHERE board = %s AND {condition}"
            cursor.execute(statement, [self._board_key, *values])
            return list(cursor.fetchall())
