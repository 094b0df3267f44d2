"""The player by whom difficulty is measured, on the engine itself: slow, and plainly right."""

import random

from games.engine.hints import legal_moves
from games.engine.position import START, advance


def engine_win_rate(deal, tries):
    """In percent, on other tries than those that chose the deal. Its passes must be limited."""
    chance = random.Random(f"afresh {deal.deck}")
    return 100 * sum(_wins(deal, chance) for _ in range(tries)) / tries


def _wins(deal, chance):
    position = START
    while position.pyramid and (moves := list(legal_moves(deal, position))):
        kings, pairs = ([move for move in moves if len(move.cards) == size] for size in (1, 2))
        position = advance(deal, position, chance.choice(kings or pairs or moves))
    return not position.pyramid
