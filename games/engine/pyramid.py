"""The pyramid's 28 places. A set of places is a bit mask, and the occupied set is its shape."""

from functools import cache

ROWS = 7
PLACES = 28
FULL_SHAPE = (1 << PLACES) - 1

ROW_OF = tuple(row for row in range(ROWS) for _ in range(row + 1))
ROW_MASKS = tuple(((1 << row + 1) - 1) << row * (row + 1) // 2 for row in range(ROWS))
COVERS = tuple((0b11 << place + row + 1) & FULL_SHAPE for place, row in enumerate(ROW_OF))
"""For each place, the two places that lie directly on it. The bottom row has none."""
MIRROR_OF = tuple(row * (row + 2) - place for place, row in enumerate(ROW_OF))


_PLACES_BY_BYTE = [
    [[first + bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]
    for first in range(0, 56, 8)
]


def places_in(mask: int) -> list[int]:
    """The places in a bit mask, lowest first."""
    places = []
    for table in _PLACES_BY_BYTE:
        if not mask:
            break
        places += table[mask & 255]
        mask >>= 8
    return places


@cache  # Play reaches only 1,430 shapes.
def playable_places(shape: int) -> tuple[int, ...]:
    return tuple(place for place in places_in(shape) if not shape & COVERS[place])


@cache
def playable_mask(shape: int) -> int:
    return sum(1 << place for place in playable_places(shape))


@cache
def rows_emptied(shape: int) -> int:
    return sum(not shape & row for row in ROW_MASKS)


@cache
def blockers(place: int) -> int:
    """Every place that must be emptied before this one is playable."""
    mask = COVERS[place]
    for cover in places_in(mask):
        mask |= blockers(cover)
    return mask


@cache
def stacked_with(place: int) -> int:
    """Every place that lies over or under this one, so that the two are never playable together."""
    return blockers(place) | sum(1 << each for each in range(place) if blockers(each) >> place & 1)
