import asyncio
from collections import Counter
from itertools import count

import pytest

from games.deals import shelf
from games.engine.deals import pyramid_pattern, pyramid_ranks, shuffle
from games.engine.rules import CLASSIC, STRICT
from games.refusals import Refused
from games.runtime.solvers import STRICT_DEALER, SolverPool
from games.runtime.tasks import spawn
from games.solver.difficulty import LEVELS, Difficulty

STRICT_SORT = STRICT.id, Difficulty.WINNABLE
askers = count()


class Solver:
    def __init__(self):
        self.proven, self.finds_strict = Counter(), asyncio.Event()
        self.finds_strict.set()

    async def run(self, job, rules_id, difficulty, seeds):
        if rules_id == STRICT.id:
            await self.finds_strict.wait()
        self.proven[rules_id, difficulty] += len(seeds)
        return [*map(shuffle, seeds)]


@pytest.fixture
async def solver(worker, monkeypatch):
    """Stands in for the processes of a running shelf."""
    solver = Solver()
    monkeypatch.setattr(SolverPool, "_run", solver.run)
    monkeypatch.setattr(shelf, "_QUIET_SECONDS", 3600)
    monkeypatch.setattr(shelf, "_GATHER_SECONDS", 0)
    monkeypatch.setattr(shelf, "_LATELY_SECONDS", 3600)
    spawn(shelf.shelf().keep_stocked())
    await let_it_stock()
    return solver


async def let_it_stock():
    for _ in range(500):
        await asyncio.sleep(0)


async def take_strict(asker=None):
    return await shelf.shelf().take(asker or next(askers), STRICT, Difficulty.WINNABLE)


async def test_a_new_worker_stocks_only_classic(solver):
    assert solver.proven == {(CLASSIC.id, level): 2 for level in LEVELS}


async def test_the_stock_of_a_sort_grows_with_the_asking_until_a_class_can_take_it(solver):
    await take_strict()
    await let_it_stock()
    assert solver.proven[STRICT_SORT] == 1 + 2
    for _ in range(30):
        await take_strict()
    await let_it_stock()
    assert solver.proven[STRICT_SORT] == 31 + 40
    for _ in range(40):
        await take_strict()
    assert solver.proven[STRICT_SORT] == 31 + 40


async def test_a_quiet_worker_fills_the_shelf_and_no_more(solver, monkeypatch):
    monkeypatch.setattr(shelf, "_QUIET_SECONDS", 0)
    await take_strict()
    await let_it_stock()
    assert solver.proven[STRICT_SORT] == 1 + 40


async def test_one_asker_who_wants_150_strict_deals_keeps_nobody_from_a_deal(solver):
    for _ in range(5):
        await take_strict()
    await let_it_stock()
    solver.finds_strict.clear()
    flood = asyncio.gather(*(take_strict("a network") for _ in range(150)), return_exceptions=True)
    await let_it_stock()
    async with asyncio.timeout(60):
        await take_strict()
        for _ in range(5):
            await shelf.shelf().take(next(askers), CLASSIC, Difficulty.EASY)
    await let_it_stock()
    assert solver.proven[CLASSIC.id, Difficulty.EASY] == 5 + 12
    solver.finds_strict.set()
    dealt = [answer for answer in await flood if not isinstance(answer, Refused)]
    assert len(dealt) == 8 + STRICT_DEALER.each


async def pattern_from(take, asker):
    return pyramid_pattern(pyramid_ranks(await take(asker, CLASSIC, Difficulty.EASY)))


async def test_eight_players_share_a_practice_deal_but_never_with_a_race(solver):
    practice, races = Counter(), set()
    for _ in range(24):
        practice[await pattern_from(shelf.shelf().take_for_practice, next(askers))] += 1
        races.add(await pattern_from(shelf.shelf().take, next(askers)))
    assert list(practice.values()) == [8, 8, 8]
    assert len(races - set(practice)) == 24


async def test_nobody_is_dealt_the_same_practice_deal_twice(solver):
    had = [(who, await pattern_from(shelf.shelf().take_for_practice, who)) for who in "aabacbbca"]
    assert len(set(had)) == len(had)
