"""Says whether an endgame's obvious pair is a trap, and which idea avoids it.

The obvious pair is the one that Hint marks.
"""

from games.deals.climb import Idea
from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.hints import hint, legal_moves
from games.engine.moves import Move
from games.engine.position import Position, advance, can_recycle, passes_left
from games.solver.layout import Layout
from games.solver.solve import solve

_APEX = 1


def idea_of_trap(deal: Deal, start: Position) -> Idea | None:
    """None unless the endgame can be won, and cannot after its obvious pair."""
    trap = hint(deal, start)
    if trap is None or len(trap.cards) != 2 or can_recycle(deal.rules, start):
        return None
    after = advance(deal, start, trap)
    if not solve(deal, start).winnable or solve(deal, after).winnable is not False:
        return None
    layout = Layout(deal)
    if stranded := layout.stranded(after):
        if not stranded & _APEX:
            return Idea.UNDER_ITS_PARTNER
        partners = deal.places_of_value[KING - deal.values[0]]
        is_last = (start.stock | start.waste) & partners == start.waste ^ after.waste
        return Idea.COUNT_PARTNERS if is_last else None
    if not layout.wins_freely_from(after):
        return Idea.CROSSED_PAIRS
    if passes_left(deal.rules, start):
        return Idea.SAVE_A_PASS
    return _idea_of_last_pass(deal, start, trap)


def _idea_of_last_pass(deal: Deal, start: Position, trap: Move) -> Idea | None:
    """The idea for a trap that would do no harm if the cards came in another order."""
    top = deal.deck[start.waste.bit_length() - 1]
    lines = {move: solve(deal, advance(deal, start, move)) for move in legal_moves(deal, start)}
    wins = [move for move, verdict in lines.items() if verdict.winnable]
    if all(top in move.cards for move in wins):
        return Idea.TWINS if top in trap.cards else Idea.WASTE_FIRST
    if top in trap.cards and not any(move.cards for move in wins):
        return Idea.KEEP_WASTE if any(top in move.cards for move in lines[wins[0]].line) else None
    return None
