"""The search for Draw Three, where only some talon cards can be brought to the top.

Taking a talon card shifts which ones those are, so even a King there may be worth keeping.
"""

from functools import cache

from games.engine.cards import KING
from games.engine.position import Position
from games.engine.pyramid import places_in
from games.solver.budget import Budget
from games.solver.layout import COUNT_OF, Layout


def search(layout: Layout, start: Position, budget: Budget) -> list[int] | None:
    """The places of each removal on a way to win, or None."""
    values, kings = layout.values, layout.kings
    options_of, wins_freely = layout.options, layout.wins_freely
    # For each set of cards left, the talon cards that have been tried with it.
    tried: dict[int, int] = {}
    removals: list[int] = []

    @cache
    def in_reach(talon: int, waste_size: int) -> int:
        places = places_in(talon)
        this_pass = places[waste_size - 1 :: 3] if waste_size else []
        return sum(1 << place for place in {*this_pass, *places[2::3], *places[-1:]})

    def wins(shape: int, talon: int, counts: int, reach: int) -> bool:
        if not shape:
            return True
        before = tried.get(shape | talon)
        if before is None:
            if not wins_freely(shape, counts):
                tried[shape | talon] = -1
                return False
            before = 0
        elif not reach & ~before:
            return False
        tried[shape | talon] = before | reach
        budget.spend()

        pairs, wanted, takers = options_of(shape)
        for places, after in pairs:
            if wins(after, talon, counts, reach):
                removals.append(places)
                return True

        cards = reach & ~before & (wanted | kings)
        while cards:
            card = cards & -cards
            cards ^= card
            value = values[card.bit_length() - 1]
            rest = talon ^ card
            next_reach = in_reach(rest, (rest & card - 1).bit_count())
            if value == KING:
                if wins(shape, rest, counts, next_reach):
                    removals.append(card)
                    return True
                continue
            for place, after in takers[value]:
                if wins(after, rest, counts - COUNT_OF[value], next_reach):
                    removals.append(place | card)
                    return True
        return False

    talon = start.stock | start.waste
    shape, reach = layout.without_kings(start.pyramid), in_reach(talon, start.waste.bit_count())
    return removals[::-1] if wins(shape, talon, layout.counts(talon), reach) else None
