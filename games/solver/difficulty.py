"""Measures a deal by how often a player who takes any pair on sight wins it."""

import random
from collections.abc import Callable, Iterator
from enum import StrEnum
from itertools import count, islice
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.position import START
from games.engine.pyramid import places_in
from games.engine.rules import CORE_RULE_SETS, RuleSet
from games.refusals import Reason, Refused
from games.solver.layout import Layout

_FIRST_TRIES = 4
_DEVIATIONS = 1.5
_NO_CARD = 0

_Pile = list[int]
"""The values of its cards, with the top one last. Kings are left out, since they leave at once."""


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

    def is_near(self, wins: int, tries: int) -> bool:
        """Whether `wins` is within a few standard deviations of what the band would give."""
        nearest = min(max(wins, tries * self.low / 100), tries * self.high / 100)
        return (wins - nearest) ** 2 * tries <= _DEVIATIONS**2 * nearest * (tries - nearest)


LEVELS = {
    Difficulty.EASY: Band(50, 101),
    Difficulty.MEDIUM: Band(5, 50),
    Difficulty.HARD: Band(0, 5),
}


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


def level_of(rate: float) -> Difficulty:
    return next(level for level, band in LEVELS.items() if band.holds(rate))


def win_rate(deal: Deal, tries: int) -> float:
    """The percent of tries that the on-sight player wins, in a core rule set.

    The deck seeds the tries, so the figure is repeatable.
    """
    return 100 * sum(map(bool, islice(on_sight_tries(Layout(deal)), tries))) / tries


def is_in_band(layout: Layout, band: Band, tries: int) -> bool:
    """Whether the on-sight player's win rate over `tries` is in the band.

    It says no at once if the first few tries fall well outside, since another shuffle is cheaper.
    """
    outcomes = map(bool, on_sight_tries(layout))
    wins, one_try = sum(islice(outcomes, _FIRST_TRIES)), 100 / _FIRST_TRIES
    if not band.low - one_try < wins * one_try < band.high + one_try:
        return False
    for left in range(tries - _FIRST_TRIES, 0, -1):
        least, most = 100 * wins / tries, 100 * (wins + left) / tries
        if least >= band.high or most < band.low or (band.holds(least) and band.holds(most)):
            break  # The other tries cannot change the answer.
        wins += next(outcomes)
    return band.holds(100 * wins / tries)


def on_sight_tries(layout: Layout) -> Iterator[int | None]:
    """Plays the deal again and again. Yields the pass in which each try cleared it, or None."""
    rules, chance = layout.deal.rules, random.Random("".join(layout.deal.deck)).random
    play_pass = _play_open_pass if rules.open_stock else _play_closed_pass
    first_shape = layout.without_kings(START.pyramid)
    first_stock = [layout.values[place] for place in places_in(START.stock & ~layout.kings)][::-1]
    while True:
        shape, stock, shape_at_recycle = first_shape, first_stock.copy(), 0
        for pass_number in count(1):
            shape, stock = play_pass(layout, shape, stock, chance)
            if not shape or pass_number == rules.passes or shape == shape_at_recycle:
                break
            shape_at_recycle = shape
        yield None if shape else pass_number


def _play_closed_pass(
    layout: Layout, shape: int, stock: _Pile, chance: Callable[[], float]
) -> tuple[int, _Pile]:
    """Plays one pass through a face-down stock. Gives the shape left, and the next pass's stock."""
    options_of, waste = layout.options, [_NO_CARD]
    while shape:
        pairs, _, takers = options_of(shape)
        if not pairs:
            while waste[-1] not in takers and stock:
                waste.append(stock.pop())
        choices = pairs + takers[waste[-1]] if waste[-1] in takers else pairs
        if not choices:
            break
        choice = int(chance() * len(choices))
        shape = choices[choice][1]
        if choice >= len(pairs):
            waste.pop()
    return shape, waste[:0:-1]


def _play_open_pass(
    layout: Layout, shape: int, stock: _Pile, chance: Callable[[], float]
) -> tuple[int, _Pile]:
    """Like `_play_closed_pass`, but the stock's top can pair too, also with the waste's top."""
    options_of, waste = layout.options, list[int]()
    while shape:
        pairs, _, takers = options_of(shape)
        while not pairs and stock and not (waste and waste[-1] in takers):
            if stock[-1] in takers or _tops_pair(stock, waste):
                break
            waste.append(stock.pop())
        # Each choice is the shape that it leaves, and the piles that lose their top card.
        choices: list[tuple[int, tuple[_Pile, ...]]] = [(after, ()) for _, after in pairs]
        for pile in (waste, stock):
            if pile and pile[-1] in takers:
                choices += [(after, (pile,)) for _, after in takers[pile[-1]]]
        if _tops_pair(stock, waste):
            choices.append((shape, (waste, stock)))
        if not choices:
            break
        shape, piles = choices[int(chance() * len(choices))]
        for pile in piles:
            pile.pop()
    return shape, waste[::-1]


def _tops_pair(stock: _Pile, waste: _Pile) -> bool:
    return bool(stock and waste) and stock[-1] + waste[-1] == KING
