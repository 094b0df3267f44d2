"""The solver's entry point: picks the search that fits a rule set."""

from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.moves import RECYCLE, Move
from games.engine.position import START, Position, passes_left
from games.solver import single_draw, triple_draw
from games.solver.budget import Budget, BudgetSpent
from games.solver.layout import Layout
from games.solver.lines import spell_out

# Each removal needs at most one recycle, so this many are as good as no limit.
_ENOUGH_RECYCLES = 28


class Verdict(NamedTuple):
    winnable: bool | None
    """None when the budget ran out."""
    line: tuple[Move, ...] = ()
    passes: int | None = None
    """The pass in which the line wins, counted from the deal."""


def solve(
    deal: Deal,
    position: Position = START,
    *,
    fewest_passes: bool = False,
    max_passes: int | None = None,
    budget: Budget | None = None,
) -> Verdict:
    """Whether `position` can be won, and a line that wins it.

    `fewest_passes` and `max_passes` apply to the rule sets that draw one card at a time.
    """
    layout, budget = Layout(deal), budget or Budget()
    try:
        if deal.rules.draw > 1:
            removals = triple_draw.search(layout, position, budget)
        else:
            recycles = passes_left(deal.rules, position)
            recycles = _ENOUGH_RECYCLES if recycles is None else recycles
            if max_passes is not None:
                recycles = min(recycles, max_passes - 1 - position.recycles)
            limits = range(0 if fewest_passes else max(recycles, 0), recycles + 1)
            searches = (single_draw.search(layout, position, limit, budget) for limit in limits)
            removals = next((found for found in searches if found is not None), None)
    except BudgetSpent:
        return Verdict(None)
    if removals is None:
        return Verdict(False)
    line = tuple(spell_out(deal, position, removals))
    return Verdict(True, line, position.recycles + line.count(RECYCLE) + 1)
