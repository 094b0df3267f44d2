"""How many cards there are of each value, packed into one integer so that all compare at once.

A value has four bits. A to 6 fill the low half and Q to 7 the high half, so that partners lie at
the same place in each. Kings are not counted. No count is over 4, which leaves a spare top bit.
"""

from collections.abc import Callable

from games.engine.pyramid import PLACES

HALF = 24
SPARE_BITS = 0x888888_888888
COUNT_OF = (0, *(1 << 4 * field for field in (0, 1, 2, 3, 4, 5, 11, 10, 9, 8, 7, 6)), 0)
"""For each value, the packed count of one such card."""


def enough(have: int, need: int) -> int:
    """Compares two packed counts. A value's spare bit is set if `have` has at least `need`.

    Where there are too few, the subtraction borrows that bit. So `SPARE_BITS` means enough of all.
    """
    return (have | SPARE_BITS) - need & SPARE_BITS


def counter(values: bytes) -> Callable[[int], int]:
    """Gives a function that counts a set of talon places, by looking up eight of them at a time."""
    low, middle, high = (_subset_counts(values[PLACES + at :][:8]) for at in (0, 8, 16))

    def count(talon: int) -> int:
        talon >>= PLACES
        return low[talon & 255] + middle[talon >> 8 & 255] + high[talon >> 16]

    return count


def _subset_counts(values: bytes) -> list[int]:
    counts = [0]
    for value in values:
        one = COUNT_OF[value]
        counts += [each + one for each in counts]
    return counts
