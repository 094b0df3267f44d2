"""Decides whether a deal's secrets must be kept: its line, link, ghosts and replays."""

from enum import Enum

from games.concurrency import sql
from games.engine.cards import Deck
from games.engine.deals import pyramid_ranks
from games.engine.refusals import Reason, Refused
from games.engine.standings import Phase
from games.live.current import live_store
from games.models import Daily
from games.play import dailies
from games.races.live_race import LiveRace
from games.races.records import races_on


class Withheld(Enum):
    OPEN_DAILY = "This is the deal of a daily that is still open. Come back when the day closes."
    RUNNING_RACE = "This deal is being raced right now. Come back when the race is over."


async def withheld(deck: Deck, *, ignore_challenges: bool = False) -> Withheld | None:
    """Goes by the pyramid's ranks, so it holds however the deal was reached."""
    now = await live_store().now()
    same = Daily.objects.filter(pyramid_ranks=pyramid_ranks(deck)).order_by("day")
    daily = await sql(same.last)()
    if daily and now < dailies.closes_at(daily.day):
        return Withheld.OPEN_DAILY
    for code in await races_on(deck):
        race = await LiveRace.load(code)
        if race is None or (ignore_challenges and race.room.challenge):
            continue
        if race.phase in (Phase.COUNTDOWN, Phase.RUNNING):
            return Withheld.RUNNING_RACE
    return None


async def require_disclosable(deck: Deck, *, ignore_challenges: bool = False) -> None:
    if reason := await withheld(deck, ignore_challenges=ignore_challenges):
        raise Refused(Reason.WITHHELD, reason.value)
