"""The search for a face-down stock that is drawn one card at a time, as in Classic.

Drawing costs nothing, so with the same cards left an earlier point in the passes is at least as
good as a later one, and the only moves worth naming are "draw to this card and pair it". Talon
Kings leave as they come up, so the search does without them.

A *wall* is a talon card with no partner left in the pyramid. It can never leave, so once it is in
the waste in the last pass, it and every card under it are out of the game.

Here a set of talon cards is shifted down to 24 bits, because Python is faster on small integers.
"""

from math import inf

from games.engine.position import Position
from games.engine.pyramid import PLACES
from games.solver.budget import Budget
from games.solver.counts import COUNT_OF
from games.solver.lateness import NEVER, PASS, time_test
from games.solver.layout import Layout

_EASY_POSITIONS = 100
"""How many positions a search visits, for each recycle allowed, before it tests for lateness.

Most searches end sooner, and the test would only slow them.
"""


class _Visits(dict[int, tuple[int, dict[int, int]]]):
    """For each shape: the talon places that would be walls, and when each talon was first seen.

    The second is the earliest moment (see `lateness.py`) at which the search has had that talon.
    """

    def __init__(self, layout: Layout) -> None:
        self._needs = layout.needs

    def __missing__(self, shape: int) -> tuple[int, dict[int, int]]:
        visits = self[shape] = ~self._needs(shape).useful >> PLACES, {}
        return visits


def search(layout: Layout, start: Position, recycles: int, budget: Budget) -> list[int] | None:
    """The places of each removal on a way to win within `recycles` more recycles, or None."""
    options_of, wins_freely, counts_of = layout.options, layout.wins_freely, layout.counts
    values = layout.values[PLACES - 1 :]  # Indexed by the bit length of a talon card's mask.
    first_shape = layout.without_kings(start.pyramid)
    first_talon = (start.stock | start.waste) & ~layout.kings
    last_pass, visits = recycles * PASS, _Visits(layout)
    has_time = time_test(layout, first_shape, first_talon >> PLACES, last_pass)
    hard_below = budget.left - _EASY_POSITIONS * recycles if layout.gives_up_when_lost else -inf
    removals: list[int] = []

    def wins(shape: int, talon: int, counts: int, this_pass: int, top: int) -> bool:
        """The caller has checked that the search never had these cards at so early a moment."""
        if not shape:
            return True
        useless, earliest = visits[shape]
        earliest[talon] = moment = this_pass + top
        is_hard, ahead = budget.left < hard_below, -1 << top >> 1
        if is_hard and not has_time(shape, moment):
            return False
        if walls := talon & useless:
            # Talons with the same useful cards are alike if the same ones lie just on a wall. The
            # sum carries each run of walls up into the next useful card.
            useful = talon ^ walls
            pattern = ~((walls + ~useful & useful & useful - 1) << 24 | useful)
            to_come = useful & ahead
            next_moment = this_pass + ((to_come & -to_come).bit_length() or PASS - 1)
            if earliest.get(pattern, NEVER) <= next_moment:
                return False
            earliest[pattern] = next_moment
        if not wins_freely(shape, counts):
            earliest[talon] = 0
            return False
        budget.spend()

        pairs, wanted, takers = options_of(shape)
        for places, after in pairs:
            is_sooner = visits[after][1].get(talon, NEVER) > moment
            if is_sooner and wins(after, talon, counts, this_pass, top):
                removals.append(places)
                return True

        wanted = talon & wanted >> PLACES
        for cards in (wanted & ahead, wanted & ~ahead):
            is_last = this_pass == last_pass
            while cards:
                card = cards & -cards
                cards ^= card
                if is_hard and not has_time(shape, this_pass + card.bit_length()):
                    return False
                value = values[card.bit_length()]
                for place, after in takers[value]:
                    useless, earliest = visits[after]
                    rest = talon ^ card
                    if walls := is_last and rest & useless & card - 1:
                        rest &= -1 << walls.bit_length()
                    top = (rest & card - 1).bit_length()
                    if earliest.get(rest, NEVER) > this_pass + top:
                        fewer = counts_of(rest << PLACES) if walls else counts - COUNT_OF[value]
                        if wins(after, rest, fewer, this_pass, top):
                            removals.append(place | card << PLACES)
                            return True
            if is_last:
                break
            this_pass += PASS
        return False

    top = ((first_talon & start.waste) >> PLACES).bit_length()
    is_won = wins(first_shape, first_talon >> PLACES, counts_of(first_talon), 0, top)
    return removals[::-1] if is_won else None
