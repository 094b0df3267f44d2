"""Decides whether a deal's secrets must be kept: its line, link, ghosts and replays.

It goes by the pyramid's pattern, so it holds however the deal was reached.
"""

import asyncio
from datetime import timedelta
from enum import Enum

from games import clock
from games.deals import dailies
from games.deals.zones import read_calendar
from games.engine.cards import Deck
from games.engine.deals import pyramid_pattern, pyramid_ranks
from games.live.current import live_store
from games.models import Daily
from games.phrases import phrase
from games.races.raced_decks import races_on
from games.races.ranking import Phase
from games.races.running import follow_race
from games.refusals import Reason, Refused
from games.runtime.sql import sql


class Withheld(Enum):
    OPEN_DAILY = "open daily"
    RUNNING_RACE = "running race"

    def refusal(self) -> Refused:
        return Refused(Reason.WITHHELD, _ADVICE[self])


_ADVICE = {
    Withheld.OPEN_DAILY: phrase(
        "This is the deal of a daily that is still open. Come back when the day closes."
    ),
    Withheld.RUNNING_RACE: phrase(
        "This deal is being raced right now. Come back when the race is over."
    ),
}


async def require_disclosable(deck: Deck, player_id: int | None) -> None:
    if reason := await withheld(deck, player_id):
        raise reason.refusal()


async def withheld(deck: Deck, player_id: int | None) -> Withheld | None:
    return await withheld_given(await sql(daily_closes_at)(deck), deck, player_id)


def daily_closes_at(deck: Deck) -> int:
    """When the daily with this pattern closes, or 0 if no recent one has it. Uses SQL."""
    pattern = pyramid_pattern(pyramid_ranks(deck))
    # In every zone, a day has closed before the next one is over in UTC.
    recent = Daily.objects.filter(day__gte=clock.now().date() - timedelta(days=1))
    rows = recent.values_list("day", "pyramid_ranks")
    days = [day for day, ranks in rows if pyramid_pattern(ranks) == pattern]
    if days:
        read_calendar()
    return max(map(dailies.closes_at, days), default=0)


async def withheld_given(closes_at: int, deck: Deck, player_id: int | None) -> Withheld | None:
    """Like `withheld`, for a caller that has read `daily_closes_at` in its own trip to SQL."""
    if closes_at and await live_store().now() < closes_at:
        return Withheld.OPEN_DAILY
    for race in await asyncio.gather(*map(follow_race, await races_on(deck))):
        is_on = race and race.phase in (Phase.COUNTDOWN, Phase.RUNNING)
        # A ghost's deal is public already, so it is kept only from the one who is racing it.
        if race and is_on and (not race.room.has_ghost or race.room.entrant_of(player_id)):
            return Withheld.RUNNING_RACE
    return None
