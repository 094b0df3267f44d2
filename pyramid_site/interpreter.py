"""Sets Python up for a process that holds thousands of sockets."""

import asyncio
import gc
import sys
from itertools import count

from games.runtime.tasks import spawn

_YOUNG_SECONDS = 0.1
_FULL_SECONDS = 3600


def tune_interpreter() -> None:
    """Call it once, on the event loop."""
    # The event loop gets the GIL back sooner from threads that render pages or run SQL.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()
    gc.disable()
    spawn(_collect_garbage())


async def _collect_garbage() -> None:
    """By the clock, so that each pause is short.

    Python would wait for objects to grow in number. While players come and go they do not, and one
    late collection then stalls every move. A full one walks every socket, so it is rare: what a
    closed socket held has no cycles, and is freed without it.
    """
    for turn in count(1):
        await asyncio.sleep(_YOUNG_SECONDS)
        gc.collect(1 if turn % round(_FULL_SECONDS / _YOUNG_SECONDS) else 2)
