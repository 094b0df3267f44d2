"""A deal as the searches see it: the options of each shape, and the free-stock game.

The talon is the stock and the waste together. In the free-stock game any talon card can be taken
at any time, so a position is just a shape and a count of each value. That game is Relaxed itself,
and a position lost there is lost in every rule set.
"""

from itertools import combinations
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.deals import Deal
from games.engine.pyramid import blockers, places_in, playable_places

# A talon's counts are packed into one integer, three bits for each value.
COUNT_OF = tuple(1 << 3 * value for value in range(KING + 1))


class Options(NamedTuple):
    pairs: list[tuple[int, int]]
    """For each pair within the pyramid: its places, and the shape it leaves."""
    wanted: int
    """The places of every card that would pair with a playable one."""
    takers: dict[int, list[tuple[int, int]]]
    """By a talon card's value: each place that pairs with it, and the shape that leaves."""


class Layout:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.values = deal.values
        self.kings = deal.places_of_value[KING]
        self._options: dict[int, Options] = {}
        self._free_wins: dict[int, bool] = {}
        self._matchable: dict[tuple[int, int], bool] = {}
        self._families = [
            (value, deal.places_of_value[value], deal.places_of_value[KING - value])
            for value in range(1, 7)
        ]

    def counts(self, talon: int) -> int:
        return sum(COUNT_OF[self.values[place]] for place in places_in(talon & ~self.kings))

    def without_kings(self, shape: int) -> int:
        """A playable pyramid King never helps by staying."""
        return _strip(shape, self.kings)

    def options(self, shape: int) -> Options:
        options = self._options.get(shape)
        if options is None:
            options = self._options[shape] = self._find_options(shape)
        return options

    def wins_freely(self, shape: int, counts: int) -> bool:
        """Whether the pyramid can be cleared when every talon card is always in reach."""
        key = counts << 28 | shape
        wins = self._free_wins.get(key)
        if wins is None:
            wins = self._free_wins[key] = self._search_freely(shape, counts)
        return wins

    def stranded(self, shape: int, counts: int) -> int:
        """The places of two partner values that can never all be paired, or 0."""
        for value, lows, highs in self._families:
            need = (shape & lows).bit_count() - (counts >> 3 * (KING - value) & 7)
            if need > 0 and not self._can_match(shape & lows, shape & highs, need):
                return shape & (lows | highs)
        return 0

    def _find_options(self, shape: int) -> Options:
        values, places = self.values, playable_places(shape)
        pairs = [
            (both := 1 << first | 1 << second, self.without_kings(shape ^ both))
            for first, second in combinations(places, 2)
            if values[first] + values[second] == KING
        ]
        wanted = 0
        takers: dict[int, list[tuple[int, int]]] = {}
        for place in places:
            partner = KING - values[place]
            wanted |= self.deal.places_of_value[partner]
            after = self.without_kings(shape ^ 1 << place)
            takers.setdefault(partner, []).append((1 << place, after))
        return Options(pairs, wanted, takers)

    def _search_freely(self, shape: int, counts: int) -> bool:
        # Cards of partner values always leave together, so their numbers stay equal. Once the talon
        # can serve all the pyramid's cards of one value it can serve the partners too, and all of
        # them are as good as Kings.
        carefree, needed_counts = self.kings, 0
        for value, lows, highs in self._families:
            if (shape & lows).bit_count() <= counts >> 3 * (KING - value) & 7:
                carefree |= lows | highs
            else:
                needed_counts |= counts & 7 * (COUNT_OF[value] | COUNT_OF[KING - value])
        if not shape & ~carefree:
            return True
        stripped = _strip(shape, carefree)
        if stripped != shape:
            for value, lows, highs in self._families:
                if lows & carefree and stripped & (lows | highs):
                    needed_counts |= 4 * (COUNT_OF[value] | COUNT_OF[KING - value])
            return self.wins_freely(stripped, needed_counts)
        if self.stranded(shape, counts):
            return False
        pairs, _, takers = self.options(shape)
        for _, after in pairs:
            if self.wins_freely(after, counts):
                return True
        for value, choices in takers.items():
            if counts >> 3 * value & 7:
                for _, after in choices:
                    if self.wins_freely(after, counts - COUNT_OF[value]):
                        return True
        return False

    def _can_match(self, lows: int, highs: int, need: int) -> bool:
        """Whether `need` pairs can be made in which neither card lies under the other."""
        if need == 0 or not lows:
            return need == 0
        key = lows | highs, need
        if key not in self._matchable:
            low = lows.bit_length() - 1
            rest = lows ^ 1 << low
            self._matchable[key] = self._can_match(rest, highs, need) or any(
                self._can_match(rest, highs ^ 1 << high, need - 1)
                for high in places_in(highs & ~blockers(low))
                if not blockers(high) >> low & 1
            )
        return self._matchable[key]


def _strip(shape: int, removable: int) -> int:
    """The shape once every card in `removable` has left as soon as it became playable."""
    while shape & removable:
        gone = 0
        for place in playable_places(shape):
            gone |= 1 << place
        gone &= removable
        if not gone:
            break
        shape ^= gone
    return shape
