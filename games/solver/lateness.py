"""Tells when it is too late in the passes to clear a shape, by playing an easier game.

In that game a talon card is not used up by pairing, so a position is just a shape and a moment.
The waste can be dug into as far as its cards could have left with pyramid cards that are gone.
A moment is a point in the passes: PASS for each recycle, plus the place of the waste's top.
"""

from collections.abc import Callable

from games.engine.pyramid import PLACES
from games.solver.counts import COUNT_OF, SPARE_BITS
from games.solver.layout import Layout

PASS = 32
NEVER = 1 << 20


def time_test(
    layout: Layout, first_shape: int, talon: int, last_pass: int
) -> Callable[[int, int], bool]:
    """Gives a function that says whether a shape might still be cleared from a given moment.

    It holds for the positions that follow one with `first_shape` and `talon`. The talon is shifted
    down to 24 bits, and `last_pass` is the moment at which the last pass begins.
    """
    options_of, needs_of = layout.options, layout.needs
    ones = [COUNT_OF[value] for value in layout.values[PLACES - 1 :]]
    of_value = [talon & places >> PLACES for places in layout.deal.places_of_value]
    needed_at_first = needs_of(first_shape).most | SPARE_BITS
    in_time, too_late = {0: NEVER}, dict[int, int]()

    def has_time(shape: int, moment: int) -> bool:
        if moment <= in_time.get(shape, -1):
            return True
        if moment >= too_late.get(shape, NEVER):
            return False
        pairs, _, takers = options_of(shape)
        for _, after in pairs:
            if has_time(after, moment):
                in_time[shape] = moment
                return True

        top = moment % PASS
        this_pass, waste = moment - top, talon & (1 << top) - 1
        may_be_gone = needed_at_first - needs_of(shape).most
        while waste:
            may_be_gone -= ones[waste.bit_length()]
            if may_be_gone & SPARE_BITS != SPARE_BITS:
                break
            waste ^= 1 << waste.bit_length() - 1
        in_reach = -1 << waste.bit_length() >> 1

        for value, choices in takers.items():
            if cards := of_value[value] & in_reach:
                next_moment = max(moment, this_pass + (cards & -cards).bit_length())
            elif (cards := of_value[value]) and this_pass < last_pass:
                next_moment = this_pass + PASS + (cards & -cards).bit_length()
            else:
                continue
            for _, after in choices:
                if has_time(after, next_moment):
                    in_time[shape] = moment
                    return True
        too_late[shape] = moment
        return False

    return has_time
