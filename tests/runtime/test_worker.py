import asyncio
import multiprocessing
import os

import pytest

from games.runtime import worker as worker_module
from games.runtime.solvers import dealer_pool
from games.runtime.tasks import spawn
from games.runtime.worker import Part, Worker


async def test_a_worker_makes_each_part_once_and_ends_its_tasks_before_closing_them():
    events = []

    async def close(name):
        events.append(name)

    async def for_ever(name):
        try:
            started.release()
            await asyncio.Event().wait()
        finally:
            events.append(name)

    started, cache = asyncio.Semaphore(0), Part(dict)
    first, second = Part(lambda: "first", close), Part(lambda: "second", close)
    async with Worker([lambda: for_ever("task")]) as worker:
        worker.start()
        spawn(for_ever("task"))
        assert (first(), second(), cache() is cache()) == ("first", "second", True)
        cache()["kept"] = True
        for _ in range(2):
            await started.acquire()
    assert events == ["task", "task", "second", "first"]
    async with Worker():
        assert cache() == {}


async def test_a_duty_that_fails_is_logged_and_started_again(caplog, monkeypatch):
    monkeypatch.setattr(worker_module, "RESTART_SECONDS", 0)
    faults, running = [OSError("Too many open files")], asyncio.Event()

    async def duty():
        if faults:
            raise faults.pop()
        running.set()

    async with Worker([duty]), asyncio.timeout(10):
        await running.wait()
    assert "Too many open files" in caplog.text


async def test_a_process_has_one_worker_at_a_time(worker):
    with pytest.raises(AssertionError, match="one Worker"):
        Worker().start()


async def test_stopping_ends_the_solver_processes():
    async with Worker():
        solver = await dealer_pool().run("anyone", os.getpid)
        (process,) = (each for each in multiprocessing.active_children() if each.pid == solver)
    assert multiprocessing.connection.wait([process.sentinel], timeout=30)
