"""Decides whether a deal's secrets must be kept: its line, link, ghosts and replays."""

import asyncio
from enum import Enum

from games.deals import dailies
from games.engine.cards import Deck
from games.engine.deals import pyramid_ranks
from games.live.current import live_store
from games.models import Daily
from games.races.live_race import LiveRace
from games.races.ranking import Phase
from games.races.records import races_on, read_room
from games.refusals import Reason, Refused
from games.runtime.sql import sql


class Withheld(Enum):
    OPEN_DAILY = "This is the deal of a daily that is still open. Come back when the day closes."
    RUNNING_RACE = "This deal is being raced right now. Come back when the race is over."


async def withheld(deck: Deck, player_id: int | None) -> Withheld | None:
    """Goes by the pyramid's ranks, so it holds however the deal was reached."""
    now = await live_store().now()
    same = Daily.objects.filter(pyramid_ranks=pyramid_ranks(deck)).order_by("day")
    daily = await sql(same.last)()
    if daily and now < dailies.closes_at(daily.day):
        return Withheld.OPEN_DAILY
    for stored in await asyncio.gather(*map(read_room, await races_on(deck))):
        # A challenge's deal is public already, so it is kept only from the one who is racing it.
        if stored and (not stored.room.challenge or stored.room.entrant_of(player_id)):
            race = LiveRace(stored)
            if await race.refresh() and race.phase in (Phase.COUNTDOWN, Phase.RUNNING):
                return Withheld.RUNNING_RACE
    return None


async def require_disclosable(deck: Deck, player_id: int | None) -> None:
    if reason := await withheld(deck, player_id):
        raise Refused(Reason.WITHHELD, reason.value)
