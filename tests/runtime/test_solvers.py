import asyncio
import multiprocessing
import os
import signal
import threading

import pytest

from games import limits
from games.refusals import Refused
from games.runtime import solvers
from games.runtime.solvers import Caps, SolverPool
from tests.support.processes import ROOT


@pytest.fixture
async def pool():
    pool = SolverPool("test", Caps(each=3, in_all=4, seconds=120))
    yield pool
    await pool.close()


async def test_a_pool_takes_askers_in_turn_and_refuses_at_once_when_full(pool):
    done = []

    async def note(name, job):
        try:
            await job
            done.append(name)
        except Refused as refusal:
            done.append(f"{name} {refusal.reason}")

    idle = [note("idle", pool.run_when_idle(int)) for _ in range(2)]
    await asyncio.gather(*idle, *(note(name, pool.run(name, int)) for name in "aaaabc"))
    assert done == ["a busy", "c busy", "idle", "a", "b", "a", "a", "idle"]
    assert 0 < await pool.run("a", os.nice, 0) - os.nice(0) <= 5


async def test_a_job_that_overruns_or_crashes_fails_alone_and_its_process_is_replaced(pool):
    first = await pool.run("a", os.getpid)
    (process,) = (each for each in multiprocessing.active_children() if each.pid == first)
    os.kill(first, signal.SIGSTOP)
    pool.seconds = 0.05
    overrun = asyncio.create_task(pool.run("a", int))
    await asyncio.sleep(0)
    pool.seconds = 120
    later = pool.run("b", os._exit, 1), pool.run("c", os.getpid)
    slow, crashed, last = await asyncio.gather(overrun, *later, return_exceptions=True)
    assert ("took too long" in str(slow), "stopped short" in str(crashed)) == (True, True)
    assert last not in (first, os.getpid())
    assert multiprocessing.connection.wait([process.sentinel], timeout=60)


async def test_no_job_pays_for_one_that_was_given_up_or_for_an_idle_process_that_died(pool):
    await pool.run("a", int)
    endless = asyncio.create_task(pool.run("a", signal.pause))
    await asyncio.sleep(0.05)
    endless.cancel()
    idle = await pool.run("b", os.getpid)
    os.kill(idle, signal.SIGKILL)
    while idle in [each.pid for each in multiprocessing.active_children()]:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    assert await pool.run("b", os.getpid) != idle


async def test_a_closed_pool_leaves_no_thread_for_python_to_race_with_as_it_exits(pool):
    before = set(threading.enumerate())
    await pool.run("a", int)
    its_own = set(threading.enumerate()) - before
    await pool.close()
    assert its_own
    assert [thread for thread in its_own if thread.is_alive()] == []


def test_no_request_that_is_let_in_is_refused_a_deal_for_a_race():
    assert solvers.DEALER.each >= limits.REQUESTS_PER_ADDRESS
    assert solvers.DEALER.in_all >= limits.REQUESTS_AT_ONCE


def test_the_docs_give_every_pools_caps():
    table = (ROOT / "docs/limits.md").read_text()
    for name, caps in vars(solvers).items():
        if isinstance(caps, Caps):
            assert f"| {caps.each} | {caps.in_all} | {caps.seconds} s | `{name}` |" in table
