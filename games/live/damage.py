"""Sets aside a record that cannot be read, so that it holds nothing else up."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from games.clock import DAY
from games.live.current import live_store
from games.refusals import Reason, Refused
from games.runtime import metrics

logger = logging.getLogger(__name__)

SET_ASIDE = "damaged"
_KEPT_MS = 30 * DAY


async def was_set_aside(key: str) -> bool:
    return await live_store().header(f"{SET_ASIDE}:{key}") is not None


@asynccontextmanager
async def unless_damaged(key: str) -> AsyncIterator[None]:
    """Goes around parsing or replaying a record, and nothing else.

    If that fails, the record is renamed and the block is left, so the caller finds it missing.
    """
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError, Refused) as error:
        if isinstance(error, Refused) and error.reason is Reason.UNAVAILABLE:
            raise  # A newer release wrote it, and can read it.
        store, new_key = live_store(), f"{SET_ASIDE}:{key}"
        if await store.rename(key, new_key, await store.now() + _KEPT_MS):
            metrics.RECORDS_SET_ASIDE.inc()
            details = {"record": key, "kept_as": new_key, "cause": type(error).__name__}
            logger.error("damaged record set aside", extra=details)
