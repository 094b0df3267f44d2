"""Picks the search that fits a rule set. Many questions about a deal can share one `Layout`."""

from games.engine.position import Position
from games.engine.pyramid import PLACES
from games.solver import closed_stock, open_stock, triple_draw
from games.solver.budget import Budget
from games.solver.layout import Layout


def find_win(
    layout: Layout, position: Position, passes: int | None, budget: Budget
) -> list[int] | None:
    """The places of each removal on a way to win, or None. Raises `BudgetSpent`.

    It wins by the end of pass `passes`, unless that is None or the rule set is Draw Three.
    """
    rules = layout.deal.rules
    if rules.draw > 1:
        return triple_draw.search(layout, position, budget)
    last = last_pass(layout, position)
    recycles = (last if passes is None else min(passes, last)) - 1 - position.recycles
    search = open_stock.search if rules.open_stock else closed_stock.search
    return search(layout, position, recycles, budget) if recycles >= 0 else None


def can_win(layout: Layout, position: Position, passes: int | None, budget: Budget) -> bool:
    return find_win(layout, position, passes, budget) is not None


def last_pass(layout: Layout, position: Position) -> int:
    """The last pass that a search needs to consider.

    A rule set with no limit gets one that loses no win, as each removal needs at most one recycle.
    """
    return layout.deal.rules.passes or position.recycles + 1 + PLACES
