"""Proven deals kept ready in each worker, so that a new game does not wait for the solver.

A *sort* of deal is a rule set with a difficulty.
"""

import asyncio
import secrets
import sys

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
"""An asker who took a deal within this time must leave the last few of its sort for others."""
_PLAYERS_OF_A_PRACTICE_DEAL = 8
_QUIET_SECONDS = 60
_PAUSE_SECONDS = 1
_PROVEN_AT_ONCE = 8
"""Deals are proven in batches, as a trip to the solver's process costs as much as half a deal.

A batch is small because a player may have to wait behind it.
"""
_GATHER_SECONDS = 0.2


class _Supply:
    """The deals of one rule set and difficulty."""

    def __init__(self, rules_id: str, difficulty: Difficulty) -> None:
        self._sort = rules_id, difficulty
        # Few Strict deals can be won, so finding one takes twenty times as long as any other.
        self._pool = strict_pool if rules_id == STRICT.id else dealer_pool
        self._at_once = 1 if rules_id == STRICT.id else _PROVEN_AT_ONCE
        self._deals: list[Deck] = []
        self._wanted = _FEW if rules_id == CLASSIC.id else 0
        """How many deals to have ready as soon as possible. It grows each time one is taken."""
        self._taken = asyncio.Event()
        self._served: TTLCache[Asker, bool] = TTLCache(_FULL, _LATELY_SECONDS)
        self._shared_deck: Deck = ()
        self._sharers: set[Asker] = set()

    async def share(self, asker: Asker) -> Deck:
        """The latest practice deal in a new disguise, or a new one if that has been used up.

        It is used up once enough players have had it, or if this asker has.
        """
        if asker in self._sharers or len(self._sharers) % _PLAYERS_OF_A_PRACTICE_DEAL == 0:
            self._shared_deck, self._sharers = await self.take(asker), set()
        self._sharers.add(asker)
        return disguised(self._shared_deck, secrets.token_bytes())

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
        # Decks from another process each bring their own 52 strings, which is 3 KB.
        self._deals += [tuple(map(sys.intern, deck)) for deck in deals]


class Shelf:
    def __init__(self) -> None:
        sorts = dict.fromkeys(
            _sort(rules, parse_difficulty(rules, level))
            for rules in RULE_SETS.values()
            for level in LEVELS
        )
        self._supplies = {sort: _Supply(*sort) for sort in sorts}

    async def take(self, asker: Asker, rules: RuleSet, difficulty: Difficulty) -> Deck:
        """A deal that nobody else will get."""
        if difficulty is Difficulty.RANDOM:
            return shuffle(secrets.token_bytes())
        return await self._supplies[_sort(rules, difficulty)].take(asker)

    async def take_for_practice(self, asker: Asker, rules: RuleSet, difficulty: Difficulty) -> Deck:
        """A deal that a few other players may get too, since proving one costs thirty moves."""
        if difficulty is Difficulty.RANDOM:
            return await self.take(asker, rules, difficulty)
        return await self._supplies[_sort(rules, difficulty)].share(asker)

    async def keep_stocked(self) -> None:
        """Runs for ever. It proves the deals in demand first, and more while all is quiet."""
        async with asyncio.TaskGroup() as tasks:
            for supply in self._supplies.values():
                tasks.create_task(supply.keep_stocked())


def _seeds(count: int) -> list[bytes]:
    return [secrets.token_bytes() for _ in range(count)]


def _sort(rules: RuleSet, difficulty: Difficulty) -> tuple[str, Difficulty]:
    # Thirteens differs from Classic only in score and undo, so the same lines win both.
    return (CLASSIC if rules is THIRTEENS else rules).id, difficulty


shelf = Part(Shelf)
