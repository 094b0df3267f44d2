import asyncio
from collections import Counter

import pytest

from games.deals import shelf
from games.engine.rules import CLASSIC, STRICT
from games.runtime.tasks import spawn
from games.solver.dealer import ProvenDeal
from games.solver.difficulty import LEVELS, Difficulty
from tests.support.decks import EASY

STRICT_SORT = STRICT.id, Difficulty.WINNABLE


@pytest.fixture
async def proven(worker, monkeypatch):
    """Counts what a running shelf asks of the solver."""
    counts = Counter()

    async def prove(sort):
        counts[sort] += 1
        return ProvenDeal(EASY, "")

    monkeypatch.setattr(shelf, "_prove", prove)
    monkeypatch.setattr(shelf, "_QUIET_SECONDS", 3600)
    spawn(shelf.shelf().keep_stocked())
    await let_it_stock()
    return counts


async def let_it_stock():
    for _ in range(2000):
        await asyncio.sleep(0)


async def test_a_new_worker_stocks_only_classic(proven):
    assert proven == {(CLASSIC.id, level): 2 for level in LEVELS}


async def test_the_stock_of_a_sort_grows_with_the_asking_until_a_class_can_take_it(proven):
    await shelf.shelf().take(STRICT, Difficulty.WINNABLE)
    await let_it_stock()
    assert proven[STRICT_SORT] == 1 + 2
    for _ in range(30):
        await shelf.shelf().take(STRICT, Difficulty.WINNABLE)
    await let_it_stock()
    assert proven[STRICT_SORT] == 31 + 40
    for _ in range(40):
        await shelf.shelf().take(STRICT, Difficulty.WINNABLE)
    assert proven[STRICT_SORT] == 31 + 40


async def test_a_quiet_worker_fills_the_whole_shelf(proven, monkeypatch):
    monkeypatch.setattr(shelf, "_QUIET_SECONDS", 0)
    await shelf.shelf().take(CLASSIC, Difficulty.EASY)
    async with asyncio.timeout(60):
        while proven[STRICT_SORT] < 40:
            await let_it_stock()
    await let_it_stock()
    assert proven[STRICT_SORT] == 40
