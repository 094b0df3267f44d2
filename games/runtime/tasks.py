"""Starting, waiting for and guarding background work."""

import asyncio
import logging
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from games.refusals import Refused
from games.runtime.worker import Worker

T = TypeVar("T")

logger = logging.getLogger(__name__)


def spawn(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Starts work that may outlive its caller. It belongs to the worker, and to no request."""
    return Worker.current().spawn(work)


async def wait_for(event: asyncio.Event, seconds: float) -> None:
    """Returns when the event is set, or after `seconds`, and clears it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


async def run_job(job: str, work: Awaitable[object], **details: str) -> bool:
    """Runs one step of background work, and says whether it succeeded. A failure is only logged."""
    named = {"job": job, **details}
    try:
        await work
    except Refused as refusal:
        logger.warning("job postponed", extra=named | {"reason": refusal.reason.value})
    except Exception:
        logger.exception("job failed", extra=named)
    else:
        return True
    return False
