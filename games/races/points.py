"""A match's table, as a pure function of the rounds that are over."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.game import Status
from games.engine.orderings import ranks
from games.races.ranking import Standing
from games.races.room import Place, Racer, Room, Round


class Earned(NamedTuple):
    place: Place
    points: int


class TableRow(NamedTuple):
    racer: Racer
    rank: int
    points: int
    time_ms: int
    """A round that was not cleared counts as the whole limit, so that giving up gains nothing."""
    rounds: list[Earned | None]
    """None for a round that the racer had no seat in."""
    has_forfeited: bool

    @property
    def cards(self) -> int:
        return sum(each.place.cards for each in self.rounds if each)

    @property
    def clears(self) -> int:
        return sum(each.place.cleared for each in self.rounds if each)


def as_a_round(room: Room, standings: Sequence[Standing]) -> Round:
    by_seat = {entrant.seat: entrant for entrant in room.entrants}
    places = (
        Place(
            player=by_seat[each.seat].player,
            game=by_seat[each.seat].game,
            pace=by_seat[each.seat].pace,
            rank=each.rank,
            cleared=each.status is Status.WON,
            cards=each.cards,
            time_ms=each.time_ms,
        )
        for each in standings
    )
    return Round(code=room.code, places=tuple(places))


def match_table(
    room: Room, rounds: Sequence[Round], seated: Sequence[Racer] = ()
) -> list[TableRow]:
    """Best first. Those `seated` are listed even before they have finished a round."""
    earned = [_points_in(each) for each in rounds]
    everyone = (*(place for each in rounds for place in each.places), *seated)
    rows = []
    for key, racer in {racer.key: racer for racer in everyone}.items():
        own = [each.get(key) for each in earned]
        times = (
            each.place.time_ms if each and each.place.cleared else room.limit_ms for each in own
        )
        points = sum(each.points for each in own if each)
        rows.append(TableRow(racer, 0, points, sum(times), own, racer.player in room.forfeited))
    rows.sort(key=_order)
    ranked = zip(rows, ranks(map(_order, rows)), strict=True)
    return [row._replace(rank=rank) for row, rank in ranked]


def wins_after(wins: dict[str, int], final_table: Sequence[TableRow]) -> dict[str, int]:
    """The wins of a run of rematches, this match included. An all-round tie has no winner."""
    winners = [row.racer.key for row in final_table if row.rank == 1]
    if len(winners) == len(final_table):
        return wins
    return wins | {key: wins.get(key, 0) + 1 for key in winners}


def _points_in(played: Round) -> dict[str, Earned]:
    """By `Racer.key`: one point for racing, and one more for each racer beaten."""
    beaten = {each.rank: len(played.places) - at for at, each in enumerate(played.places, 1)}
    return {each.key: Earned(each, 1 + beaten[each.rank]) for each in played.places}


def _order(row: TableRow) -> tuple[bool, int, int]:
    return row.has_forfeited, -row.points, row.time_ms
