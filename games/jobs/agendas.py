"""Attends to the games and races that the live store says are due: their results and deadlines."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from games.contests import dispatch, queue
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.damage import SET_ASIDE
from games.live.store import Agenda, StoreUnavailable
from games.play import finishing as game_finishing
from games.races import finishing as race_finishing
from games.refusals import Reason, Refused
from games.runtime.tasks import run_job, wait_for

logger = logging.getLogger(__name__)

LEASE_MS = 5000
_RETRY_MS = 60_000
# Records with these prefixes are just deleted when due. The start-up check of Redis makes "check".
_DELETED_WHEN_DUE = (SET_ASIDE, "check")
# Results share a batch. Each deadline may take one of the SQL threads, which requests need too.
_CLAIMED_AT_ONCE = {Agenda.RESULTS: 50, Agenda.DEADLINES: 4}
_POLL_SECONDS = 0.25

_HANDLERS: dict[tuple[Agenda, str], Callable[[str], Awaitable[None]]] = {
    (Agenda.RESULTS, "game"): game_finishing.attend_to_result,
    (Agenda.RESULTS, "race"): race_finishing.attend_to_result,
    (Agenda.DEADLINES, "game"): game_finishing.attend_to_deadline,
    (Agenda.DEADLINES, "race"): dispatch.attend_to_deadline,
    (Agenda.DEADLINES, "duels"): queue.attend_to_deadline,
}


async def attend(agenda: Agenda) -> int:
    """Handles a batch of due records, and gives their number. One that fails falls due again."""
    keys = await live_store().claim(agenda, _CLAIMED_AT_ONCE[agenda], LEASE_MS)
    await asyncio.gather(*(run_job(agenda.value, _handle(agenda, key), record=key) for key in keys))
    return len(keys)


async def _handle(agenda: Agenda, key: str) -> None:
    prefix, _, name = key.partition(":")
    if prefix in _DELETED_WHEN_DUE:
        await live_store().delete(key)
        return
    try:
        await _HANDLERS[agenda, prefix](name)
    except Exception as error:
        # After an outage the lease brings a retry in seconds. Any other fault would only happen
        # again and fill the log, so its retry is put off for longer.
        if not (isinstance(error, Refused) and error.reason is Reason.UNAVAILABLE):
            await live_store().schedule(agenda, key, await live_store().now() + _RETRY_MS)
        raise


async def follow(agenda: Agenda) -> None:
    with broadcasts().listen(agenda) as changed:
        while True:
            try:
                claimed = await attend(agenda)
                if claimed == _CLAIMED_AT_ONCE[agenda]:
                    continue
                if claimed and agenda is Agenda.RESULTS:  # Lets the next batch gather.
                    await asyncio.sleep(_POLL_SECONDS)
                else:
                    await wait_for(changed, _POLL_SECONDS)
            except Exception as error:
                if not isinstance(error, StoreUnavailable):  # The store logs its own outages.
                    logger.exception("job failed", extra={"job": agenda.value})
                await asyncio.sleep(_POLL_SECONDS)
