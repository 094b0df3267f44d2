"""Yes-or-no questions to the searches, for those who ask many and need no line."""

from games.engine.position import Position, passes_left
from games.engine.pyramid import PLACES
from games.solver import single_draw, triple_draw
from games.solver.budget import Budget
from games.solver.layout import Layout


def can_win(layout: Layout, position: Position, passes: int | None, budget: Budget) -> bool:
    """By the end of pass `passes`, or at all if that is None. Raises `BudgetSpent`."""
    rules = layout.deal.rules
    if rules.draw > 1:
        return triple_draw.search(layout, position, budget) is not None
    left = passes_left(rules, position) if passes is None else passes - 1 - position.recycles
    # Each removal needs at most one recycle.
    recycles = PLACES if left is None else left
    return recycles >= 0 and single_draw.search(layout, position, recycles, budget) is not None
