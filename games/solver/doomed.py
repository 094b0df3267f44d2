"""Finds the few cards that are the reason why a position is lost.

A family is two partner values, named by the lower. Turning a family into Kings only makes a game
easier, so if it is lost even then, that family was not the trouble.
"""

from collections.abc import Collection, Iterable

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.position import Position
from games.engine.pyramid import places_in
from games.solver.budget import Budget
from games.solver.goals import can_win
from games.solver.layout import Layout

_FAMILIES = range(1, 7)


class _Survey(Layout):
    """Makes a search go everywhere, lost or not, and notes each shape that it comes to."""

    gives_up_when_lost = False

    def __init__(self, deal: Deal) -> None:
        super().__init__(deal)
        self.shapes: set[int] = set()

    def wins_freely(self, shape: int, counts: int) -> bool:
        self.shapes.add(shape)
        return True


def families_of(deal: Deal, places: int) -> set[int]:
    values = {deal.values[place] for place in places_in(places)} - {KING}
    return {min(value, KING - value) for value in values}


def crowned(deal: Deal, families: Iterable[int]) -> Deal:
    """The deal with these families turned into Kings.

    Its deck is unchanged, so the searches can play it but the engine cannot.
    """
    values, places = bytearray(deal.values), list(deal.places_of_value)
    for family in families:
        for value in (family, KING - family):
            for place in places_in(places[value]):
                values[place] = KING
            places[KING] |= places[value]
            places[value] = 0
    return deal._replace(values=bytes(values), places_of_value=tuple(places))


def doomed_places(
    deal: Deal, lost: Position, passes: int | None, suspects: Collection[int], budget: Budget
) -> int:
    """The places of a few cards of which every line leaves at least one.

    Families are ruled out one at a time. Those in `suspects` are tried last, so that the answer
    names them if it can.
    """
    # In Draw Three a King may be worth keeping, so more of them make the search far longer.
    families = _FAMILIES if deal.rules.draw == 1 else ()
    for family in sorted(families, key=suspects.__contains__):
        easier = crowned(deal, [family])
        if not can_win(Layout(easier), lost, passes, budget):
            deal = easier
    if deal.rules.must_remove_all:
        return (lost.pyramid | lost.stock | lost.waste) & ~deal.places_of_value[KING]
    survey = _Survey(deal)
    can_win(survey, lost, passes, budget)
    doomed = lost.pyramid & ~survey.kings
    # From the apex down, since a card that is only waiting on a doomed one explains nothing.
    for place in places_in(doomed):
        fewer = doomed ^ 1 << place
        if all(shape & fewer for shape in survey.shapes):
            doomed = fewer
    return doomed
