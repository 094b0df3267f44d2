"""The search for rule sets that draw one card at a time.

Drawing costs nothing, so with the same cards left an earlier point in the passes is at least as
good as a later one, and the only moves worth naming are "draw to this card and pair it". Talon
Kings leave as they come up, so the search does without them.
"""

from games.engine.cards import KING
from games.engine.position import Position
from games.solver.budget import Budget
from games.solver.layout import COUNT_OF, Layout

# A moment is a point in the passes: PASS for each recycle, plus the place of the waste's top.
PASS = 64


def search(layout: Layout, start: Position, recycles: int, budget: Budget) -> list[int] | None:
    """The places of each removal on a way to win within `recycles` more recycles, or None."""
    values, options_of, wins_freely = layout.values, layout.options, layout.wins_freely
    of_value, must_remove_all = layout.deal.places_of_value, layout.deal.rules.must_remove_all
    # An open stock adds one kind of move: its top with the top of the waste.
    talon_pairs = layout.deal.rules.open_stock
    last_pass = recycles * PASS
    earliest: dict[int, int] = {}
    removals: list[int] = []

    def wins(shape: int, talon: int, counts: int, this_pass: int, gap: int) -> bool:
        """`gap` is the bit at which the stock begins."""
        if not shape and not (must_remove_all and talon):
            return True
        top = (talon & gap - 1).bit_length()
        moment = this_pass + top
        if earliest.get(shape | talon, moment + 1) <= moment:
            return False
        if not wins_freely(shape, counts):
            earliest[shape | talon] = 0
            return False
        earliest[shape | talon] = moment
        budget.spend()

        pairs, wanted, takers = options_of(shape)
        for places, after in pairs:
            if wins(after, talon, counts, this_pass, gap):
                removals.append(places)
                return True

        buried = talon & (1 << top - 1) - 1 if top else 0
        for cards, in_pass in ((talon ^ buried, this_pass), (buried, this_pass + PASS)):
            if in_pass > last_pass:
                break
            if not talon_pairs:
                cards &= wanted
            while cards:
                card = cards & -cards
                cards ^= card
                value = values[card.bit_length() - 1]
                rest, fewer = talon ^ card, counts - COUNT_OF[value]
                if card & wanted:
                    for place, after in takers[value]:
                        if wins(after, rest, fewer, in_pass, card):
                            removals.append(place | card)
                            return True
                if talon_pairs and (later := rest & -card):
                    following = later & -later
                    if values[following.bit_length() - 1] + value == KING and wins(
                        shape, rest ^ following, fewer - COUNT_OF[KING - value], in_pass, card
                    ):
                        removals.append(card | following)
                        return True
                if must_remove_all and in_pass == last_pass:
                    # Drawing on buries this card, and two waste cards can never meet again.
                    family = (shape | talon) & (of_value[value] | of_value[KING - value])
                    if 2 * (family & talon & 2 * card - 1).bit_count() > family.bit_count():
                        break
        return False

    talon = (start.stock | start.waste) & ~layout.kings
    shape, gap = layout.without_kings(start.pyramid), 1 << start.waste.bit_length()
    return removals[::-1] if wins(shape, talon, layout.counts(talon), 0, gap) else None
