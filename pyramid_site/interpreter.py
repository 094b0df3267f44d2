"""Sets Python up for a process that holds thousands of sockets."""

import gc
import sys

# At Python's own thresholds, a busy worker would walk every socket's objects every few seconds.
_COLLECTION_THRESHOLDS = 20_000, 5, 10


def collect_less_often() -> None:
    """Also before the imports, of whose time collecting would be a quarter."""
    gc.set_threshold(*_COLLECTION_THRESHOLDS)


def tune_interpreter() -> None:
    # The event loop gets the GIL back sooner from threads that render pages or run SQL.
    sys.setswitchinterval(0.001)
    gc.collect()
    gc.freeze()  # What start-up made stays for good, so no collection need look at it again.
    collect_less_often()
