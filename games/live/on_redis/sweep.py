"""Says which shards of an agenda to look at, since asking them all each time would be slow."""

import random
from collections.abc import Sequence
from time import monotonic

SWEEP_SECONDS = 2.0


class Sweep:
    """Each shard comes up every second or two, and sooner if this worker adds or finds work."""

    def __init__(self) -> None:
        self._next_look: dict[str, float] = {}

    def bring_forward(self, prefix: str) -> None:
        self._next_look.pop(prefix, None)

    def take(self, prefixes: Sequence[str]) -> list[str]:
        now = monotonic()
        taken = [prefix for prefix in prefixes if self._next_look.get(prefix, 0) <= now]
        for prefix in taken:  # At random, so that the shards and the workers fall out of step.
            self._next_look[prefix] = now + SWEEP_SECONDS * random.uniform(0.5, 1)
        return taken
