"""Sets Python up for a process that holds thousands of sockets."""

import asyncio
import ctypes
import gc
import logging
import platform
import sys
import time

logger = logging.getLogger(__name__)

_COLLECTION_THRESHOLDS = 20_000, 5, 10
_NEVER = 2**30
_YOUNG_SECONDS = 0.25
_FULL_SECONDS = 15 * 60
"""The longest gap between full collections, which stop every player and free little."""
_M_MMAP_THRESHOLD = -3  # From glibc's malloc.h.
_LARGE_BYTES = 128 * 1024


def collect_less_often() -> None:
    """Call it before the large imports, which would spend a quarter of their time collecting."""
    gc.set_threshold(*_COLLECTION_THRESHOLDS)


def keep_large_blocks_off_the_heap() -> None:
    """Holds glibc to its first idea of a large block, which it would otherwise raise.

    asyncio reads each answer from Redis into 256 KB, and then shrinks that. Only the heap's end has
    the room, so the end would creep up by whatever outlives each read. uvloop has no such reads.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)


def tune_interpreter() -> None:
    # The event loop gets the GIL back sooner from threads that render pages or run SQL.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()  # What start-up made stays for good, so no collection need look at it again.


async def collect_garbage() -> None:
    """Keeps the collector's pauses short, and its full collections rare.

    Python collects when the number of objects has grown. Moves replace objects without adding many,
    so left to itself it lets seconds of them pile up, and then stops to look at them all.
    """
    gc.set_threshold(*_COLLECTION_THRESHOLDS[:2], _NEVER)
    least, full_at = sys.getallocatedblocks(), time.monotonic()
    while True:
        await asyncio.sleep(_YOUNG_SECONDS)
        gc.collect(1)
        blocks = sys.getallocatedblocks()
        least = min(least, blocks)
        if blocks > 2 * least or time.monotonic() > full_at + _FULL_SECONDS:
            full_at, freed = time.monotonic(), gc.collect()
            least, ms = sys.getallocatedblocks(), round(1000 * (time.monotonic() - full_at))
            logger.info("full collection", extra={"ms": ms, "freed": freed})
