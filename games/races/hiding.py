"""Takes results that the operator has hidden out of a finished race's standings."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from django.db.models import Q

from games.engine.orderings import ranks
from games.models import Result
from games.races.ranking import Phase
from games.races.room import Room
from games.races.summary import Summary
from games.refusals import Refused
from games.runtime.sql import sql

_WAIT_SECONDS = 2


async def hidden_seats(
    summary: Summary, last_known: frozenset[int] = frozenset()
) -> frozenset[int]:
    """A race's end shows without SQL, so an outage gives `last_known`."""
    if summary.phase is Phase.OVER and summary.room.ended:
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(_WAIT_SECONDS):
                return await _read_hidden_seats(summary.room)
    return last_known


def without(summary: Summary, seats: frozenset[int]) -> Summary:
    """Those below move up, as on a board."""
    if not seats:
        return summary
    shown = [standing for standing in summary.standings if standing.seat not in seats]
    new_ranks = ranks(standing.rank for standing in shown)
    standings = [each._replace(rank=rank) for each, rank in zip(shown, new_ranks, strict=True)]
    return replace(summary, standings=standings)


async def as_shown(summary: Summary) -> Summary:
    return without(summary, await hidden_seats(summary))


@sql
def _read_hidden_seats(room: Room) -> frozenset[int]:
    games = {entrant.game for entrant in room.people}
    wanted = Q(game_id__in=games)
    if room.challenge:
        wanted |= Q(id__in=Result.objects.filter(challenge__code=room.challenge).values("id"))
    hidden = set(Result.objects.filter(wanted, hidden=True).values_list("game_id", flat=True))
    return frozenset(
        entrant.seat
        for entrant in room.entrants
        if (entrant.game in hidden if entrant.is_person else hidden - games)
    )
