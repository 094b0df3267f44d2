"""Proven deals kept ready in each worker, so that a new game does not wait for the solver."""

import asyncio
import secrets

from cachetools import TTLCache

from games.engine.cards import Deck
from games.engine.deals import disguised, shuffle
from games.engine.rules import CLASSIC, RULE_SETS, STRICT, THIRTEENS, RuleSet
from games.runtime.sharing import Asker
from games.runtime.solvers import dealer_pool, strict_pool
from games.runtime.tasks import run_job, wait_for
from games.runtime.worker import Part
from games.solver.dealer import prove_deals
from games.solver.difficulty import LEVELS, Difficulty, parse_difficulty

_FULL = 40  # A whole class can ask at once.
_FEW = 2
_LATELY_SECONDS = 10
"""Whoever had a deal this lately leaves the last few of its sort for others."""
_PLAYERS_OF_A_PRACTICE_DEAL = 8
_QUIET_SECONDS = 60
_PAUSE_SECONDS = 1
_PROVEN_AT_ONCE = 8
"""A trip to the solver's process costs as much as half a deal. A player may wait behind these."""
_GATHER_SECONDS = 0.2


class _Stock:
    """The deals of one rule set and difficulty."""

    def __init__(self, rules_id: str, difficulty: Difficulty) -> None:
        self._sort = rules_id, difficulty
        # Few Strict deals can be won, so finding one takes twenty times as long as any other.
        self._pool = strict_pool if rules_id == STRICT.id else dealer_pool
        self._at_once = 1 if rules_id == STRICT.id else _PROVEN_AT_ONCE
        self._deals: list[Deck] = []
        self._wanted = _FEW if rules_id == CLASSIC.id else 0
        """How many to stock without delay. It grows with the asking."""
        self._taken = asyncio.Event()
        self._served: TTLCache[Asker, bool] = TTLCache(_FULL, _LATELY_SECONDS)
        self._practised: Deck = ()
        self._practisers: set[Asker] = set()

    async def share(self, asker: Asker) -> Deck:
        """The deal that others have just had, in a new disguise, if this asker has not had it."""
        if asker in self._practisers or len(self._practisers) % _PLAYERS_OF_A_PRACTICE_DEAL == 0:
            self._practised, self._practisers = await self.take(asker), set()
        self._practisers.add(asker)
        return disguised(self._practised, secrets.token_bytes())

    async def take(self, asker: Asker) -> Deck:
        self._wanted = min(self._wanted + _FEW, _FULL)
        self._taken.set()
        left_for_others = _FEW if asker in self._served else 0
        self._served[asker] = True
        if len(self._deals) > left_for_others:
            return self._deals.pop()
        return (await self._pool().run(asker, prove_deals, *self._sort, _seeds(1)))[0]

    async def keep_stocked(self) -> None:
        while True:
            if len(self._deals) >= self._wanted:
                await wait_for(self._taken, _QUIET_SECONDS)
            if len(self._deals) > _FULL - self._at_once:
                await asyncio.sleep(_GATHER_SECONDS)
            if len(self._deals) < _FULL and not await run_job("shelf", self._add_some()):
                await asyncio.sleep(_PAUSE_SECONDS)

    async def _add_some(self) -> None:
        seeds = _seeds(max(1, min(self._wanted - len(self._deals), self._at_once)))
        deals = await self._pool().run_when_idle(prove_deals, *self._sort, seeds)
        self._deals += deals


class Shelf:
    def __init__(self) -> None:
        sorts = dict.fromkeys(
            _sort(rules, parse_difficulty(rules, level))
            for rules in RULE_SETS.values()
            for level in LEVELS
        )
        self._stocks = {sort: _Stock(*sort) for sort in sorts}

    async def take(self, asker: Asker, rules: RuleSet, difficulty: Difficulty) -> Deck:
        """A deal that nobody else will get."""
        if difficulty is Difficulty.RANDOM:
            return shuffle(secrets.token_bytes())
        return await self._stocks[_sort(rules, difficulty)].take(asker)

    async def take_for_practice(self, asker: Asker, rules: RuleSet, difficulty: Difficulty) -> Deck:
        """Proving a deal costs as much as thirty moves, so a few players share each."""
        if difficulty is Difficulty.RANDOM:
            return await self.take(asker, rules, difficulty)
        return await self._stocks[_sort(rules, difficulty)].share(asker)

    async def keep_stocked(self) -> None:
        """Stocks what is wanted as soon as the solver is idle, and the rest a deal at a time."""
        async with asyncio.TaskGroup() as tasks:
            for stock in self._stocks.values():
                tasks.create_task(stock.keep_stocked())


def _seeds(count: int) -> list[bytes]:
    return [secrets.token_bytes() for _ in range(count)]


def _sort(rules: RuleSet, difficulty: Difficulty) -> tuple[str, Difficulty]:
    # Thirteens differs from Classic only in score and undo, so the same lines win both.
    return (CLASSIC if rules is THIRTEENS else rules).id, difficulty


shelf = Part(Shelf)
