"""Everything that a worker runs in the background."""

import asyncio

from games.clock import HOUR
from games.deals.dailies import prepare_dailies
from games.deals.shelf import shelf
from games.deals.zones import adopt_zone, read_calendar
from games.jobs.agendas import follow
from games.jobs.retention import prune
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.presence import presence
from games.live.store import Agenda
from games.players.directory import directory
from games.runtime.recorder import recorder
from games.runtime.sql import sql
from games.runtime.sql_deadlines import long_job
from games.runtime.sql_outages import sql_outage
from games.runtime.tasks import run_job
from games.runtime.worker import Duty

_UPKEEP_SECONDS = 60


async def _upkeep() -> None:
    has_zone = False
    while True:
        # The time zone setting is adopted only once. Otherwise hosts whose settings disagree would
        # take turns at changing the site's calendar.
        has_zone |= await run_job("calendar", sql(read_calendar if has_zone else adopt_zone)())
        await run_job("dailies", prepare_dailies())
        await run_job("retention", _prune_hourly())
        await asyncio.sleep(_UPKEEP_SECONDS)


async def _prune_hourly() -> None:
    if await live_store().hold("retention", ["run"], HOUR, limit=1):
        with long_job():
            await sql(prune)()


DUTIES: tuple[Duty, ...] = (
    _upkeep,
    lambda: sql_outage().keep_probing(),
    lambda: recorder().keep_process(),
    lambda: follow(Agenda.RESULTS),
    lambda: follow(Agenda.DEADLINES),
    lambda: broadcasts().relay(),
    lambda: presence().keep_renewed(),
    lambda: directory().keep_current(),
    lambda: shelf().keep_stocked(),
)
