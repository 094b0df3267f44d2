"""The solver's pools: one process for each kind of job, shared fairly between those who ask."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple, TypeVar, TypeVarTuple

from games.phrases import phrase
from games.refusals import Reason, Refused
from games.runtime import metrics
from games.runtime.child import Child
from games.runtime.child_setup import give_way
from games.runtime.sharing import Asker, Places, Turns
from games.runtime.worker import Part

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

logger = logging.getLogger(__name__)


class Caps(NamedTuple):
    each: int
    """Jobs running or waiting, for one asker."""
    in_all: int
    seconds: float
    """How long one job may run, not counting its wait. Far more than any needs, even when busy."""


DEALER = Caps(each=250, in_all=500, seconds=30)
STRICT_DEALER = Caps(each=40, in_all=120, seconds=60)
COACH = Caps(each=1, in_all=12, seconds=60)
DAILIES = Caps(each=2, in_all=40, seconds=120)


class SolverPool:
    def __init__(self, name: str, caps: Caps) -> None:
        self.places = Places(
            each=caps.each,
            in_all=caps.in_all,
            own_full=phrase("The solver is still working on what you asked before."),
            all_full=phrase("The solver is busy with other players. Ask again shortly."),
        )
        self.seconds = caps.seconds
        self._name = name
        self._turns = Turns()
        self._child = Child(give_way)
        self._gauge = metrics.SOLVER_QUEUE.labels(name)

    async def run(self, asker: Asker, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs a job in the asker's turn, so it waits for at most one job of each other asker."""
        with self.places.hold(asker), self._gauge.track_inprogress():
            async with self._turns.take(asker):
                return await self._run(job, *arguments)

    async def run_when_idle(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """For a job that nobody is waiting for."""
        with self._gauge.track_inprogress():
            async with self._turns.take_spare():
                return await self._run(job, *arguments)

    async def close(self) -> None:
        await self._child.close()

    async def _run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            async with asyncio.timeout(self.seconds):
                return await self._child.run(job, *arguments)
        except TimeoutError:
            logger.warning("solver job timed out", extra={"pool": self._name})
            raise Refused(Reason.BUSY, "The solver took too long. Ask again.") from None
        except BrokenProcessPool:
            raise Refused(Reason.BUSY, "The solver stopped short. Ask again.") from None


def _pool(name: str, caps: Caps) -> Part[SolverPool]:
    metrics.SOLVER_QUEUE.labels(name)  # So that it is reported before its first job.
    return Part(lambda: SolverPool(name, caps), SolverPool.close)


# A job cannot be interrupted, so only jobs of about the same length share a pool.
dealer_pool = _pool("dealer", DEALER)
strict_pool = _pool("strict", STRICT_DEALER)
coach_pool = _pool("coach", COACH)
# Everyone waits for today's deal, so it never queues behind past days.
dailies_pool = _pool("dailies", DAILIES)
past_dailies_pool = _pool("past_dailies", DAILIES)
