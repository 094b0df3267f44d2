"""A process that does one job at a time for its worker, and is started again when it has ended."""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess
from typing import TypeVar, TypeVarTuple

from games.runtime.child_setup import prepare

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class Child:
    def __init__(self, setup: Callable[[], object]) -> None:
        """`setup` is the first job of each process."""
        self._setup = setup
        self._executor: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._endings: set[asyncio.Future[None]] = set()

    @property
    def is_alive(self) -> bool:
        return any(process.is_alive() for process in self._processes)

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Raises `BrokenProcessPool` if the process dies. Cancelling it ends the process."""
        try:
            return await asyncio.wrap_future(self._living_executor().submit(job, *arguments))
        except (BrokenProcessPool, asyncio.CancelledError):
            self._end_process()  # A cancelled job would run on, and use up the next job's time.
            raise

    async def close(self) -> None:
        self._end_process()
        # Wait for the shutdowns: at exit Python writes to each executor's pipe, and fails if one
        # is half closed.
        await asyncio.gather(*self._endings)

    def _living_executor(self) -> ProcessPoolExecutor:
        if self._executor and self.is_alive:
            return self._executor
        self._end_process()
        # An executor does not expose its process, so find the child that its first job starts.
        others = set(multiprocessing.active_children())
        self._executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare)
        self._executor.submit(self._setup)
        self._processes = set(multiprocessing.active_children()) - others
        return self._executor

    def _end_process(self) -> None:
        while self._processes:
            self._processes.pop().kill()
        if self._executor:
            ending = asyncio.get_running_loop().run_in_executor(None, self._executor.shutdown)
            self._endings.add(ending)
            ending.add_done_callback(self._endings.discard)
            self._executor = None
