"""A deal as the searches see it: the options of each shape, and the free-stock game.

The talon is the stock and the waste together. In the free-stock game any talon card can be taken
at any time, so a position is just a shape and a count of each value. That game is Relaxed itself,
and a position lost there is lost in every rule set. docs/solver.md has a worked example.

A *family* is two partner values, such as the 5s and the 8s. `counts` are packed as in `counts.py`.
"""

from collections.abc import Callable
from functools import cache, cached_property
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.position import Position
from games.engine.pyramid import (
    COVERS,
    FULL_SHAPE,
    places_in,
    playable_mask,
    playable_places,
    stacked_with,
)
from games.solver.counts import COUNT_OF, HALF, SPARE_BITS, counter, enough


class Options(NamedTuple):
    """The removals that a shape of the pyramid offers."""

    pairs: list[tuple[int, int]]
    """For each pair within the pyramid: its places, and the shape it leaves."""
    wanted: int
    """The places of every card that would pair with a playable one."""
    takers: dict[int, list[tuple[int, int]]]
    """By a talon card's value: each place that pairs with it, and the shape that leaves."""


class Needs(NamedTuple):
    """What some of the pyramid's cards ask of the talon."""

    most: int
    """The counts of the talon cards needed if every one took its partner from the talon."""
    least: int
    """The counts needed if as many as possible paired with each other."""
    useful: int
    """The places of every card that would pair with one of them."""


class Layout:
    """One deal, with caches of all that the searches have worked out about it."""

    gives_up_when_lost = True
    """False makes a search go on through positions that it knows are too late to win."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.values = deal.values
        self.kings = deal.places_of_value[KING]
        self._on_kings = 0
        for place in places_in(self.kings & FULL_SHAPE):
            self._on_kings |= COVERS[place]
        self.options = cache(self._find_options)
        self.needs = cache(self._find_needs)
        self._families = [
            deal.places_of_value[value] | deal.places_of_value[KING - value]
            for value in range(1, 7)
        ]
        self._family_needs: dict[int, Needs] = {0: Needs(0, 0, 0)}
        self._free_wins: dict[int, bool] = {}

    @cached_property
    def counts(self) -> Callable[[int], int]:
        """A function that gives the packed counts of a set of talon places."""
        return counter(self.values)

    def without_kings(self, shape: int) -> int:
        """The shape once its playable Kings have gone, since keeping one never helps."""
        return _strip(shape, self.kings)

    def wins_freely(self, shape: int, counts: int) -> bool:
        """Whether the pyramid can be cleared when every talon card is always in reach."""
        key = counts << 28 | shape
        wins = self._free_wins.get(key)
        if wins is None:
            wins = self._free_wins[key] = self._search_freely(shape, counts)
        return wins

    def wins_freely_from(self, position: Position) -> bool:
        counts = self.counts(position.stock | position.waste)
        return self.wins_freely(self.without_kings(position.pyramid), counts)

    def stranded(self, position: Position) -> int:
        """The pyramid places of a family that has too few partners left to be cleared, or 0."""
        shape, counts = position.pyramid, self.counts(position.stock | position.waste)
        for family in self._families:
            if enough(counts, self.needs(shape & family).least) != SPARE_BITS:
                return shape & family
        return 0

    def _find_options(self, shape: int) -> Options:
        values, of_value, kings = self.values, self.deal.places_of_value, self.kings
        later, pairs, wanted = playable_mask(shape), [], 0
        takers: dict[int, list[tuple[int, int]]] = {}
        for place in playable_places(shape):
            card, partner = 1 << place, KING - values[place]
            after = _strip(shape ^ card, kings) if card & self._on_kings else shape ^ card
            if partner in takers:
                takers[partner].append((card, after))
            else:
                takers[partner] = [(card, after)]
                wanted |= of_value[partner]
            later ^= card
            if later & of_value[partner]:
                for other in places_in(later & of_value[partner]):
                    pairs.append((card | 1 << other, _strip(after ^ 1 << other, kings)))
        return Options(pairs, wanted, takers)

    def _find_needs(self, shape: int) -> Needs:
        most = least = useful = 0
        for family in self._families:
            cards = shape & family
            needs = self._family_needs.get(cards) or self._find_family_needs(cards)
            most, least, useful = most | needs[0], least | needs[1], useful | needs[2]
        return Needs(most, least, useful)

    def _find_family_needs(self, cards: int) -> Needs:
        of_value = self.deal.places_of_value
        value = self.values[cards.bit_length() - 1]
        ones, others = cards & of_value[value], cards & of_value[KING - value]
        most = ones.bit_count() * COUNT_OF[KING - value] + others.bit_count() * COUNT_OF[value]
        spared = _most_pairs(ones, others) * (COUNT_OF[value] + COUNT_OF[KING - value])
        useful = of_value[KING - value] | (of_value[value] if others else 0)
        needs = self._family_needs[cards] = Needs(most, most - spared, useful)
        return needs

    def _search_freely(self, shape: int, counts: int) -> bool:
        most, least, _ = self.needs(shape)
        if enough(counts, least) != SPARE_BITS:
            return False
        served = enough(counts, most)
        if served == SPARE_BITS:
            return True
        # Where the talon has a partner for every card of a family, they are as good as Kings.
        carefree = served & served >> HALF
        stripped = _strip(shape, self._places_of(carefree))
        if stripped != shape:
            # Counting four of each makes positions that differ only in such cards the same.
            spare = carefree | carefree << HALF
            return self.wins_freely(stripped, counts & ~(spare - (spare >> 3)) | spare >> 1)
        pairs, _, takers = self.options(shape)
        for _, after in pairs:
            if self.wins_freely(after, counts):
                return True
        for value, choices in takers.items():
            if counts & 7 * COUNT_OF[value]:
                for _, after in choices:
                    if self.wins_freely(after, counts - COUNT_OF[value]):
                        return True
        return False

    def _places_of(self, spare_bits: int) -> int:
        """The places of the Kings, and of each family whose spare bit is set."""
        places = self.kings
        for family in self._families:
            if spare_bits & 8:
                places |= family
            spare_bits >>= 4
        return places


def _most_pairs(ones: int, others: int) -> int:
    """How many pairs can be made in which neither card lies under the other."""
    if not (ones and others):
        return 0
    one = ones.bit_length() - 1
    rest, most = ones ^ 1 << one, min(ones.bit_count(), others.bit_count())
    best = 0
    for other in places_in(others & ~stacked_with(one)):
        best = max(best, 1 + _most_pairs(rest, others ^ 1 << other))
        if best == most:
            return best
    return max(best, _most_pairs(rest, others))


def _strip(shape: int, removable: int) -> int:
    """The shape once every card in `removable` has left as soon as it became playable."""
    while gone := playable_mask(shape) & removable:
        shape ^= gone
    return shape
