"""Proven deals kept ready in each worker, so that a new game does not wait for the solver."""

import asyncio
import secrets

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
_IDLE_SECONDS = 5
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
        self._asked_for: set[_Sort] = set()
        self._taken = asyncio.Event()

    async def take(self, rules: RuleSet, difficulty: Difficulty) -> ProvenDeal:
        if difficulty is Difficulty.RANDOM:
            return ProvenDeal(shuffle(secrets.token_bytes()), "")
        sort = _sort(rules, difficulty)
        self._asked_for.add(sort)
        self._taken.set()
        ready = self._deals[sort]
        return ready.pop() if ready else await _prove(sort)

    async def keep_stocked(self) -> None:
        """Sorts that nobody has asked for fill slowly, so that starting up is not a long grind."""
        while True:
            if not self._urgent():
                await wait_for(self._taken, _IDLE_SECONDS)
            sort = min(self._urgent() or self._deals, key=lambda sort: len(self._deals[sort]))
            if not await run_job("shelf", self._restock(sort)):
                await asyncio.sleep(_PAUSE_SECONDS)

    def _urgent(self) -> list[_Sort]:
        return [
            sort
            for sort, deals in self._deals.items()
            if len(deals) < (_FULL if sort in self._asked_for else _FEW)
        ]

    async def _restock(self, sort: _Sort) -> None:
        if len(self._deals[sort]) < _FULL:
            self._deals[sort].append(await _prove(sort))


def _sort(rules: RuleSet, difficulty: Difficulty) -> _Sort:
    # Thirteens differs from Classic only in score and undo, so the same lines win both.
    return (CLASSIC if rules is THIRTEENS else rules).id, difficulty


async def _prove(sort: _Sort) -> ProvenDeal:
    return await solvers().dealer.run(prove_deal, sort[0], sort[1], secrets.token_bytes())


shelf = Part(Shelf)
