"""The search for Draw Three, where only some talon cards can be brought to the top.

Taking a talon card shifts which ones those are, so even a King there may be worth keeping.

Here the talon is a string of values, in which a card that can never leave is a 0. Talons that
differ only in such cards are then the same. `reach` has a bit for each index that can be the top.
"""

from functools import cache

from games.engine.cards import KING
from games.engine.position import Position
from games.engine.pyramid import places_in
from games.solver.budget import Budget
from games.solver.counts import COUNT_OF
from games.solver.layout import Layout

_indexes_in = cache(places_in)


def search(layout: Layout, start: Position, budget: Budget) -> list[int] | None:
    """The places of each removal on a way to win, or None."""
    options_of, wins_freely = layout.options, layout.wins_freely
    # For each removal: its places in the pyramid, and its talon card's negative index, or else 0.
    removals: list[tuple[int, int]] = []

    @cache
    def blanking(useful: int) -> bytes:
        places = enumerate(layout.deal.places_of_value)
        return bytes(value if each & useful else 0 for value, each in places).ljust(256)

    @cache
    def visits(shape: int) -> tuple[bytes, dict[bytes, int]]:
        """For a shape: a table that turns useless cards to 0, and the indexes tried by talon."""
        return blanking(layout.needs(shape).useful | layout.kings), {}

    def wins(shape: int, talon: bytes, counts: int, reach: int) -> bool:
        if not shape:
            return True
        blanks, tried = visits(shape)
        talon = talon.translate(blanks)
        if 0 in talon and (fixed := _fixed_length(talon, reach)):
            if any(talon[:fixed]):
                counts = sum(COUNT_OF[value] for value in talon[fixed:])
            # Whole turns of three fixed cards change nothing after them.
            talon, reach = bytes(fixed % 3) + talon[fixed:], reach >> fixed - fixed % 3
        before = tried.get(talon)
        if before is None:
            if not wins_freely(shape, counts):
                tried[talon] = -1
                return False
            before = 0
        elif not reach & ~before:
            return False
        tried[talon] = before | reach
        budget.spend()

        pairs, _, takers = options_of(shape)
        for places, after in pairs:
            if wins(after, talon, counts, reach):
                removals.append((places, 0))
                return True

        for index in _indexes_in(reach & ~before):
            value = talon[index]
            if value in takers or value == KING:
                rest, next_reach = talon[:index] + talon[index + 1 :], _reach(len(talon) - 1, index)
                for place, after in takers.get(value) or [(0, shape)]:
                    if wins(after, rest, counts - COUNT_OF[value], next_reach):
                        removals.append((place, index - len(talon)))
                        return True
        return False

    cards = start.stock | start.waste
    places = places_in(cards)
    talon = bytes(layout.values[place] for place in places)
    reach = _reach(len(talon), start.waste.bit_count())
    if not wins(layout.without_kings(start.pyramid), talon, layout.counts(cards), reach):
        return None
    return [each | (1 << places.pop(index) if index else 0) for each, index in reversed(removals)]


@cache
def _reach(size: int, waste_size: int) -> int:
    """A mask of the talon's indexes that can come to the top, in this pass or a later one."""
    indexes = range(size)
    this_pass = indexes[waste_size - 1 :: 3] if waste_size else ()
    return sum(1 << index for index in {*this_pass, *indexes[2::3], *indexes[-1:]})


def _fixed_length(talon: bytes, reach: int) -> int:
    """How many cards at the start of the talon can never leave.

    They run up to the last 0 that comes before the first card that can be taken.
    """
    for index in _indexes_in(reach):
        if talon[index]:
            return talon.rfind(0, 0, index) + 1
    return len(talon)
