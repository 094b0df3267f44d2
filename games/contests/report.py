"""A match's rounds so far, racer by racer, for its host."""

from typing import NamedTuple

from games.players.directory import Name, directory
from games.races.attending import id_among
from games.races.hiding import as_shown
from games.races.naming import ids_shown, name_in
from games.races.points import TableRow
from games.races.rematch import present_round
from games.races.summary import Summary
from games.refusals import Reason, Refused


class Report(NamedTuple):
    summary: Summary
    rounds: range
    """The numbers of the rounds that are over."""
    rows: list[tuple[Name, TableRow]]


def has_report(summary: Summary, player_id: int | None) -> bool:
    room = summary.room
    return player_id == room.host and not (room.duel or room.challenge)


async def report_for(code: str, player_id: int | None) -> Report:
    summary = await as_shown((await present_round(code))[0])
    room = summary.room
    listings = await directory().look_up(ids_shown(room))
    if not has_report(summary, player_id and id_among(room, player_id, listings)):
        raise Refused(Reason.FORBIDDEN, "Only its host can see a race's report.")
    if not (played := len(summary.rounds_played)):
        raise Refused(Reason.NOT_OVER, "The report opens when the first round is over.")
    rows = [(name_in(room, row.racer, listings), row) for row in summary.table if any(row.rounds)]
    return Report(summary, range(1, played + 1), rows)
