"""Measures a deal by how often a player who takes any pair on sight wins it."""

import random
from collections.abc import Iterator
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.position import START
from games.engine.pyramid import places_in
from games.solver.layout import Layout

_FIRST_TRIES = 4


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    WINNABLE = "winnable"
    """Proven winnable, and not measured."""
    RANDOM = "random"
    """A plain shuffle, which may be impossible."""


class Band(NamedTuple):
    """Win rates, in percent, from `low` up to but not including `high`."""

    low: int
    high: int

    def holds(self, rate: float) -> bool:
        return self.low <= rate < self.high


LEVELS = {
    Difficulty.EASY: Band(50, 101),
    Difficulty.MEDIUM: Band(5, 50),
    Difficulty.HARD: Band(0, 5),
}


def level_of(rate: float) -> Difficulty:
    return next(level for level, band in LEVELS.items() if band.holds(rate))


def win_rate(deal: Deal, tries: int) -> float:
    """In percent, for a core rule set. The deck seeds the tries, so the figure is repeatable."""
    return 100 * sum(islice(_tries(deal), tries)) / tries


def is_in_band(deal: Deal, band: Band, tries: int) -> bool:
    """Passes over a deal whose first few tries fall well outside: another shuffle is cheaper."""
    outcomes = _tries(deal)
    first_wins = sum(islice(outcomes, _FIRST_TRIES))
    one_try = 100 / _FIRST_TRIES
    if not band.low - one_try < first_wins * one_try < band.high + one_try:
        return False
    return band.holds(100 * (first_wins + sum(islice(outcomes, tries - _FIRST_TRIES))) / tries)


def _tries(deal: Deal) -> Iterator[bool]:
    layout, chance = Layout(deal), random.Random("".join(deal.deck))
    talon = places_in(START.stock & ~layout.kings)
    while True:
        yield _wins_on_sight(layout, talon, chance)


def _wins_on_sight(layout: Layout, talon: list[int], chance: random.Random) -> bool:
    values, rules = layout.values, layout.deal.rules
    passes, is_open = rules.passes, rules.open_stock
    shape = layout.without_kings(START.pyramid)
    stock, waste = [values[place] for place in reversed(talon)], list[int]()
    pass_number, shape_at_recycle = 1, 0
    while shape:
        pairs, _, takers = layout.options(shape)
        while not pairs and stock and not (waste and waste[-1] in takers):
            if is_open and (stock[-1] in takers or _tops_pair(stock, waste)):
                break
            waste.append(stock.pop())
        # Each is the shape that it leaves, and the piles that lose their top card.
        choices: list[tuple[int, tuple[list[int], ...]]] = [(after, ()) for _, after in pairs]
        for pile in (waste, stock) if is_open else (waste,):
            if pile and pile[-1] in takers:
                choices += [(after, (pile,)) for _, after in takers[pile[-1]]]
        if is_open and _tops_pair(stock, waste):
            choices.append((shape, (waste, stock)))
        if choices:
            shape, piles = choices[int(chance.random() * len(choices))]
            for pile in piles:
                pile.pop()
        elif pass_number == passes or shape == shape_at_recycle:
            return False
        else:
            stock, waste = waste[::-1], []
            pass_number, shape_at_recycle = pass_number + 1, shape
    return True


def _tops_pair(stock: list[int], waste: list[int]) -> bool:
    return bool(stock and waste) and stock[-1] + waste[-1] == KING
