"""A simulated player who looks before pairing, and sees only what a person sees.

A trap is a pair that loses the free-stock game (see `layout.py`). Spotting one needs only the
pyramid and a count of the other cards, which a player can work out. It never needs their order.
"""

import random
from typing import NamedTuple

from games.engine.cards import KING, Deck
from games.engine.moves import DRAW, RECYCLE, Move, removal
from games.engine.position import START
from games.engine.pyramid import places_in
from games.solver.counts import COUNT_OF
from games.solver.layout import Layout


class Try(NamedTuple):
    line: list[Move]
    cleared_in: int | None
    """The pass in which the line clears the pyramid, or None if it ends stuck."""


class _Pair(NamedTuple):
    places: int
    shape: int
    """The pyramid after this pair, and after any Kings that it uncovers."""
    counts: int


def play_carefully(layout: Layout, chance: random.Random, care: float = 1) -> Try:
    """One Classic game: every King, any pair that is not seen to be a trap, or else a draw.

    `care` is the chance of noticing a trap, so at 0 this player takes any pair on sight.
    """
    deck, values, passes = layout.deal.deck, layout.values, layout.deal.rules.passes
    shape, stock, waste, pass_number = layout.without_kings(START.pyramid), START.stock, 0, 1
    line, counts = _kings(deck, START.pyramid ^ shape), layout.counts(stock)
    within, wanted, takers = layout.options(shape)
    while within or wanted & (stock | waste):
        top = waste.bit_length() - 1
        value = values[top] if waste else 0
        if value == KING:
            line.append(removal(deck[top]))
            waste ^= 1 << top
            continue
        can_turn = stock or (waste and pass_number != passes)
        pair = None
        if within or value in takers:
            pairs = [_Pair(places, after, counts) for places, after in within] + [
                _Pair(place | 1 << top, after, counts - COUNT_OF[value])
                for place, after in takers.get(value, ())
            ]
            # A game that is lost has no traps, and any pair is worth its points.
            is_wary = care and layout.wins_freely(shape, counts)
            pair = _choose(layout, pairs, chance, care if is_wary else 0)
            if not pair and not can_turn:
                pair = pairs[0]
        if pair:
            line.append(removal(*(deck[place] for place in places_in(pair.places))))
            line += _kings(deck, shape & ~pair.places ^ pair.shape)
            shape, waste, counts = pair.shape, waste & ~pair.places, pair.counts
            within, wanted, takers = layout.options(shape)
        elif stock:
            line.append(DRAW)
            stock, waste = stock & stock - 1, waste | stock & -stock
        elif can_turn:
            line.append(RECYCLE)
            stock, waste, pass_number = waste, 0, pass_number + 1
        else:
            break
    return Try(line, None if shape else pass_number)


def _choose(layout: Layout, pairs: list[_Pair], chance: random.Random, care: float) -> _Pair | None:
    if len(pairs) > 1:
        chance.shuffle(pairs)
    for pair in pairs:
        if chance.random() >= care or layout.wins_freely(pair.shape, pair.counts):
            return pair
    return None


def _kings(deck: Deck, places: int) -> list[Move]:
    """The moves that remove these Kings, from the bottom row up, as one may cover another."""
    return [removal(deck[place]) for place in reversed(places_in(places))] if places else []
