"""The work that every worker does besides answering: results, deadlines, deals and upkeep."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from games.clock import HOUR
from games.deals.dailies import prepare_dailies
from games.deals.shelf import shelf
from games.jobs.retention import prune
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.presence import presence
from games.live.store import Agenda, StoreUnavailable
from games.play import closing as game_closing
from games.races import closing as race_closing
from games.runtime.tasks import per_loop, run_job, spawn, sql, wait_for

logger = logging.getLogger(__name__)

LEASE_MS = 5000
_CLAIMED_AT_ONCE = 4  # They share trips to the store, and leave SQL threads for requests.
_POLL_SECONDS = 0.25
_UPKEEP_SECONDS = 60

_HANDLERS: dict[tuple[Agenda, str], Callable[[str], Awaitable[None]]] = {
    (Agenda.RESULTS, "game"): game_closing.attend_to_result,
    (Agenda.RESULTS, "race"): race_closing.attend_to_result,
    (Agenda.DEADLINES, "game"): game_closing.attend_to_deadline,
    (Agenda.DEADLINES, "race"): race_closing.attend_to_deadline,
}


@per_loop
def background_tasks() -> list[asyncio.Task[None]]:
    """Starts them the first time it is called on an event loop."""
    return [
        spawn(_keep_up()),
        spawn(_follow(Agenda.RESULTS)),
        spawn(_follow(Agenda.DEADLINES)),
        spawn(broadcasts().relay()),
        spawn(presence().keep_renewed()),
        spawn(shelf().keep_stocked()),
    ]


async def attend(agenda: Agenda) -> int:
    """Attends to some of what is due, and says how much. What fails falls due again."""
    keys = await live_store().claim(agenda, _CLAIMED_AT_ONCE, LEASE_MS)
    await asyncio.gather(*(run_job(agenda.value, _handle(agenda, key)) for key in keys))
    return len(keys)


async def _handle(agenda: Agenda, key: str) -> None:
    prefix, _, name = key.partition(":")
    await _HANDLERS[agenda, prefix](name)


async def _follow(agenda: Agenda) -> None:
    with broadcasts().listen(agenda) as changed:
        while True:
            try:
                if await attend(agenda) < _CLAIMED_AT_ONCE:
                    await wait_for(changed, _POLL_SECONDS)
            except Exception as error:
                if not isinstance(error, StoreUnavailable):  # The store logs its own outages.
                    logger.exception("job failed", extra={"job": agenda.value})
                await asyncio.sleep(_POLL_SECONDS)


async def _keep_up() -> None:
    while True:
        await run_job("dailies", prepare_dailies())
        await run_job("retention", _prune_hourly())
        await asyncio.sleep(_UPKEEP_SECONDS)


async def _prune_hourly() -> None:
    if await live_store().hold("retention", ["run"], HOUR, limit=1):
        await sql(prune)()
