"""Takes results that the operator has hidden out of a finished race, and out of its match."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from games.engine.orderings import ranks
from games.models import Result
from games.races.ranking import Phase
from games.races.room import Room
from games.races.summary import Summary
from games.refusals import Refused
from games.runtime.sql import sql

WAIT_SECONDS = 2

Hidden = frozenset[str]
"""The game ids of hidden results, and the codes of the challenges made from them."""


async def hidden_in(summary: Summary, last_known: Hidden = frozenset()) -> Hidden:
    """What is hidden in a race or its match. If SQL is away it gives `last_known`."""
    if summary.room.past or (summary.phase is Phase.OVER and summary.room.ended):
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(WAIT_SECONDS):
                return await sql(read_hidden)([summary.room])
    return last_known


def without(summary: Summary, hidden: Hidden) -> Summary:
    """The race without its hidden results. Those ranked below them move up, as on a board."""
    if not hidden:
        return summary
    room = summary.room
    seats = {
        each.seat
        for each in room.entrants
        if (each.game or each.ghost_of or room.challenge) in hidden and summary.phase is Phase.OVER
    }
    shown = [standing for standing in summary.standings if standing.seat not in seats]
    new_ranks = ranks(standing.rank for standing in shown)
    standings = [each._replace(rank=rank) for each, rank in zip(shown, new_ranks, strict=True)]
    past = tuple(
        replace(each, places=tuple(place for place in each.places if place.game not in hidden))
        for each in room.past
    )
    return replace(summary, standings=standings, room=replace(room, past=past))


async def as_shown(summary: Summary) -> Summary:
    return without(summary, await hidden_in(summary))


def read_hidden(rooms: Iterable[Room]) -> Hidden:
    games: set[str | None] = set()
    challenges = set()
    for room in rooms:
        games |= {entrant.game or entrant.ghost_of for entrant in room.entrants}
        games |= {place.game for each in room.past for place in each.places}
        challenges |= {room.challenge} - {None}
    hidden = Result.objects.filter(hidden=True)
    return frozenset(
        (
            *hidden.filter(game_id__in=games - {None}).values_list("game_id", flat=True),
            *hidden.filter(challenge__code__in=challenges).values_list(
                "challenge__code", flat=True
            ),
        )
    )
