"""Bounded pools of solver processes, which yield the CPU to the workers that answer moves."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from games.refusals import Reason, Refused
from games.runtime import metrics
from games.runtime.solver_process import end_all, prepare
from games.runtime.worker import Part

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")

DEALER_JOBS = 200
COACH_JOBS = 12


class SolverPool:
    def __init__(self, name: str, *, capacity: int) -> None:
        self.capacity = capacity
        self._executor: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._gauge = metrics.SOLVER_QUEUE.labels(name)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._jobs >= self.capacity:
            raise Refused(Reason.BUSY, "The solver is busy with other players. Ask again shortly.")
        executor = self._executor = self._executor or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), prepare
        )
        self._jobs += 1
        self._gauge.inc()
        try:
            return await asyncio.wrap_future(executor.submit(job, *arguments))
        except BrokenProcessPool:
            if self._executor is executor:
                self._executor = None
            raise Refused(Reason.BUSY, "The solver stopped short. Ask again.") from None
        finally:
            self._jobs -= 1
            self._gauge.dec()


class Solvers:
    """Two pools, so that a burst of reviews never keeps anyone waiting for cards."""

    def __init__(self) -> None:
        self.dealer = SolverPool("dealer", capacity=DEALER_JOBS)
        self.coach = SolverPool("coach", capacity=COACH_JOBS)

    async def close(self) -> None:
        end_all()


solvers = Part(Solvers, Solvers.close)
