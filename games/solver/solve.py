"""The solver's entry point: a verdict, with a line that the engine accepts."""

from typing import NamedTuple

from games.engine.deals import Deal
from games.engine.moves import RECYCLE, Move
from games.engine.position import START, Position
from games.solver.budget import Budget, BudgetSpent
from games.solver.goals import find_win, last_pass
from games.solver.layout import Layout
from games.solver.lines import spell_out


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
    find = _find_soonest_win if fewest_passes and deal.rules.draw == 1 else find_win
    try:
        removals = find(Layout(deal), position, max_passes, budget or Budget())
    except BudgetSpent:
        return Verdict(None)
    if removals is None:
        return Verdict(False)
    line = tuple(spell_out(deal, position, removals))
    return Verdict(True, line, position.recycles + line.count(RECYCLE) + 1)


def _find_soonest_win(
    layout: Layout, position: Position, passes: int | None, budget: Budget
) -> list[int] | None:
    """Like `find_win`, but the win comes in the earliest possible pass.

    Proving that there is no win is slow. So it tries the next pass before the present one: if there
    is no win by the end of the next, that settles both.
    """
    this_pass, last = position.recycles + 1, last_pass(layout, position)
    last = last if passes is None else min(passes, last)
    for limit in range(min(this_pass + 1, last), last + 1):
        if (found := find_win(layout, position, limit, budget)) is not None:
            sooner = (
                find_win(layout, position, this_pass, budget) if limit == this_pass + 1 else None
            )
            return found if sooner is None else sooner
    return None
