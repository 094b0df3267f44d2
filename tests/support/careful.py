"""The careful player, on the engine itself: slow, and plainly right."""

import random
from collections import Counter

from games.engine.hints import hint, legal_moves
from games.engine.position import START, advance
from games.solver.layout import Layout


def careful_choices(layout, position, notices=lambda: True):
    """The moves that the player picks from."""
    moves = list(legal_moves(layout.deal, position))
    turns, kings, pairs = ([move for move in moves if len(move.cards) == n] for n in (0, 1, 2))
    liked = [pair for pair in pairs if not (_is_trap(layout, position, pair) and notices())]
    return kings or liked or turns or pairs


def engine_passes(deal, care, tries):
    """Counts tries by the pass that cleared, or None. These tries did not choose the deal."""
    layout, chance = Layout(deal), random.Random(f"afresh {deal.deck}")

    def clearing_pass():
        position = START
        while hint(deal, position):
            choices = careful_choices(layout, position, lambda: chance.random() < care)
            position = advance(deal, position, chance.choice(choices))
        return None if position.pyramid else position.recycles + 1

    return Counter(clearing_pass() for _ in range(tries))


def _is_trap(layout, position, pair):
    before, after = (
        layout.wins_freely(layout.without_kings(at.pyramid), layout.counts(at.stock | at.waste))
        for at in (position, advance(layout.deal, position, pair))
    )
    return before and not after
