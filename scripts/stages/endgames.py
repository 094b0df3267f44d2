"""Makes endgames at random: the tip of a pyramid and a few cards to draw."""

import random

from games.engine.cards import KING, ORDERED_DECK, VALUE, Card
from games.engine.deals import Deal
from games.engine.position import Position
from games.engine.pyramid import PLACES, ROW_OF, places_in, playable_places
from games.engine.rules import CLASSIC


def random_endgame(
    chance: random.Random, in_pyramid: int, in_talon: int, recycles: int
) -> tuple[Deal, Position]:
    """A deal and a position in it. The cards gone are whole pairs and Kings, as in a real game."""
    shape = _shape(chance, in_pyramid)
    in_waste = chance.randrange(1, in_talon)
    waste = (1 << in_waste) - 1 << PLACES
    stock = (1 << in_talon - in_waste) - 1 << PLACES + in_waste
    left = _cards(chance, in_pyramid + in_talon)
    placed = dict(zip(places_in(shape | waste | stock), left, strict=True))
    gone = (card for card in ORDERED_DECK if card not in left)
    deck = tuple(placed.get(place) or next(gone) for place in range(len(ORDERED_DECK)))
    return Deal.of(CLASSIC, deck), Position(shape, stock, waste, recycles)


def _shape(chance: random.Random, cards: int) -> int:
    shape = (1 << ROW_OF.index(ROW_OF[cards - 1] + 1)) - 1
    while shape.bit_count() > cards:
        shape ^= 1 << chance.choice(playable_places(shape))
    return shape


def _cards(chance: random.Random, count: int) -> list[Card]:
    """Picks the cards that are left. They have few values, as a trap needs a choice of partners."""
    of_value = {
        value: chance.sample([card for card in ORDERED_DECK if VALUE[card] == value], 4)
        for value in range(1, KING + 1)
    }
    pairs = [
        pair
        for low in chance.sample(range(1, 7), min(6, count // 5 + 2))
        for pair in zip(of_value[low], of_value[KING - low], strict=True)
    ]
    cards = [card for pair in chance.sample(pairs, count // 2) for card in pair]
    return chance.sample(cards + of_value[KING][: count % 2], count)
