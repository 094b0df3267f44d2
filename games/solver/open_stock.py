"""The search for a face-up stock, whose top card can also pair with the top of the waste.

As with a closed stock, it keeps only the earliest point in the passes for each set of cards.
"""

from collections.abc import Callable
from functools import cache

from games.engine.cards import KING
from games.engine.position import Position
from games.engine.pyramid import PLACES, playable_mask, stacked_with
from games.solver.budget import Budget
from games.solver.counts import COUNT_OF
from games.solver.layout import Layout

# A moment is a point in the passes: PASS for each recycle, plus the place of the waste's top.
_PASS = 64


def search(layout: Layout, start: Position, recycles: int, budget: Budget) -> list[int] | None:
    """The places of each removal on a way to win within `recycles` more recycles, or None."""
    values, options_of, wins_freely = layout.values, layout.options, layout.wins_freely
    of_value, is_strict = layout.deal.places_of_value, layout.deal.rules.must_remove_all
    partners = [of_value[KING - value] for value in values]
    families = [of_value[KING - value] | of_value[value] for value in values]
    can_empty_waste = _waste_test(layout, partners)
    last_pass = recycles * _PASS
    earliest: dict[int, int] = {}
    removals: list[int] = []

    def wins(shape: int, talon: int, counts: int, this_pass: int, gap: int) -> bool:
        """`gap` is the bit at which the stock begins."""
        if not shape and not (is_strict and talon):
            return True
        waste, left = talon & gap - 1, shape | talon
        top = waste.bit_length()
        moment = this_pass + top
        if earliest.get(left, moment + 1) <= moment:
            return False
        earliest[left] = moment
        must_empty_waste = is_strict and this_pass == last_pass
        if must_empty_waste and not can_empty_waste(shape, talon ^ waste, waste):
            return False
        if not wins_freely(shape, counts):
            earliest[left] = 0
            return False
        budget.spend()

        pairs, wanted, takers = options_of(shape)
        for places, after in pairs:
            if wins(after, talon, counts, this_pass, gap):
                removals.append(places)
                return True

        ahead = talon & -1 << top >> 1
        for cards in (ahead, talon ^ ahead):
            while cards:
                card = cards & -cards
                cards ^= card
                place = card.bit_length() - 1
                if card & wanted:
                    fewer = counts - COUNT_OF[values[place]]
                    for taker, after in takers[values[place]]:
                        if wins(after, talon ^ card, fewer, this_pass, card):
                            removals.append(taker | card)
                            return True
                later = talon & -2 * card
                if following := later & -later & partners[place]:
                    fewer = counts - COUNT_OF[values[place]] - COUNT_OF[KING - values[place]]
                    if wins(shape, talon ^ card ^ following, fewer, this_pass, card):
                        removals.append(card | following)
                        return True
                if must_empty_waste:
                    # Drawing on buries this card, and two waste cards can never meet again.
                    family = left & families[place]
                    if 2 * (family & (talon ^ later)).bit_count() > family.bit_count():
                        break
            if this_pass == last_pass:
                break
            this_pass += _PASS
        return False

    talon = (start.stock | start.waste) & ~layout.kings
    shape, gap = layout.without_kings(start.pyramid), 1 << start.waste.bit_length()
    return removals[::-1] if wins(shape, talon, layout.counts(talon), 0, gap) else None


def _waste_test(layout: Layout, partners: list[int]) -> Callable[[int, int, int], bool]:
    """Gives a test of whether the waste could be emptied, even if one card could pair many times.

    It fails when a waste card's partners are all under cards that wait for one beneath it.
    """

    @cache
    def served_by(cards: int) -> int:
        if not cards:
            return layout.kings
        place = cards.bit_length() - 1
        apart = ~stacked_with(place) if place < PLACES else -1
        return served_by(cards ^ 1 << place) | partners[place] & apart

    @cache
    def uncovered(shape: int, served: int) -> int:
        playable = playable_mask(shape)
        served |= served_by(playable)
        rest = shape & ~(playable & served)
        return playable if rest == shape else playable | uncovered(rest, served & rest)

    def can_empty_waste(shape: int, stock: int, waste: int) -> bool:
        by_stock, in_reach = served_by(stock), 0
        unserved = waste & ~by_stock
        while unserved:
            place = unserved.bit_length() - 1
            unserved ^= 1 << place
            if not partners[place] & in_reach:
                in_reach = uncovered(shape, (by_stock | served_by(waste & -2 << place)) & shape)
                if not partners[place] & in_reach:
                    return False
        return True

    return can_empty_waste
