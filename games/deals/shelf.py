"""Proven deals kept ready in each worker, so that a new game does not wait for the solver."""

import asyncio
import secrets
from collections import Counter

from games.engine.deals import shuffle
from games.engine.rules import CLASSIC, CORE_RULE_SETS, RULE_SETS, THIRTEENS, RuleSet
from games.refusals import Reason, Refused
from games.runtime.solvers import solvers
from games.runtime.tasks import run_job, wait_for
from games.runtime.worker import Part
from games.solver.dealer import ProvenDeal, prove_deal
from games.solver.difficulty import LEVELS, Difficulty

_FULL = 40  # A whole class can ask at once.
_FEW = 2
_QUIET_SECONDS = 20
_PAUSE_SECONDS = 1

_Sort = tuple[str, Difficulty]


def parse_difficulty(rules: RuleSet, text: str | None) -> Difficulty:
    """Rule sets with levels default to Easy. The others take any level to mean a winnable deal."""
    if text is not None and text not in list(Difficulty):
        raise Refused(
            Reason.BAD_OPTION,
            "The difficulty must be one of: %(choices)s.",
            choices=", ".join(Difficulty),
        )
    if text == Difficulty.RANDOM:
        return Difficulty.RANDOM
    if rules not in CORE_RULE_SETS:
        return Difficulty.WINNABLE
    return next((level for level in LEVELS if level == text), Difficulty.EASY)


class Shelf:
    def __init__(self) -> None:
        self._deals: dict[_Sort, list[ProvenDeal]] = {
            _sort(rules, parse_difficulty(rules, level)): []
            for rules in RULE_SETS.values()
            for level in LEVELS
        }
        self._wanted = Counter({_sort(CLASSIC, level): _FEW for level in LEVELS})
        """How many of each sort to stock without delay. Other rule sets are dear, and can wait."""
        self._taken = asyncio.Event()

    async def take(self, rules: RuleSet, difficulty: Difficulty) -> ProvenDeal:
        if difficulty is Difficulty.RANDOM:
            return ProvenDeal(shuffle(secrets.token_bytes()), "")
        sort = _sort(rules, difficulty)
        self._wanted[sort] = min(self._wanted[sort] + _FEW, _FULL)
        self._taken.set()
        ready = self._deals[sort]
        return ready.pop() if ready else await _prove(sort)

    async def keep_stocked(self) -> None:
        """Stocks what is wanted at once, and the rest one deal at a time when all is quiet."""
        while True:
            if self._lacking():
                await self._restock(self._lacking())
                continue
            await wait_for(self._taken, _QUIET_SECONDS)
            if not self._lacking():
                await self._restock(list(self._deals))

    def _lacking(self) -> list[_Sort]:
        return [sort for sort, count in self._wanted.items() if len(self._deals[sort]) < count]

    async def _restock(self, sorts: list[_Sort]) -> None:
        sort = min(sorts, key=lambda sort: len(self._deals[sort]))
        if len(self._deals[sort]) < _FULL and not await run_job("shelf", self._add(sort)):
            await asyncio.sleep(_PAUSE_SECONDS)

    async def _add(self, sort: _Sort) -> None:
        self._deals[sort].append(await _prove(sort))


def _sort(rules: RuleSet, difficulty: Difficulty) -> _Sort:
    # Thirteens differs from Classic only in score and undo, so the same lines win both.
    return (CLASSIC if rules is THIRTEENS else rules).id, difficulty


async def _prove(sort: _Sort) -> ProvenDeal:
    return await solvers().dealer.run(prove_deal, sort[0], sort[1], secrets.token_bytes())


shelf = Part(Shelf)
