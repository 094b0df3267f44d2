"""Every way in which one result is better than another. In each, the lower key is the better."""

from collections.abc import Iterable, Iterator
from typing import Protocol


class Figures(Protocol):
    """A result, whether just worked out or read from SQL."""

    @property
    def cleared(self) -> bool: ...

    @property
    def score(self) -> int: ...

    @property
    def time_ms(self) -> int: ...


class DailyFigures(Figures, Protocol):
    @property
    def taken_back(self) -> int: ...


def race_order(result: Figures) -> tuple[bool, int, int]:
    """Clears first, by time alone. Then the rest by score, and by when they reached it."""
    return not result.cleared, 0 if result.cleared else -result.score, result.time_ms


def board_order(*, score: int, taken_back: int, time_ms: int) -> tuple[int, int, int]:
    """By score, then by fewest moves taken back, then by time: for one daily or a total of them."""
    return -score, taken_back, time_ms


def day_order(result: DailyFigures, *, counts_taken_back: bool) -> tuple[int, int, int]:
    """The order of one day's board. The boards of older dailies ignore moves taken back."""
    taken_back = result.taken_back if counts_taken_back else 0
    return board_order(score=result.score, taken_back=taken_back, time_ms=result.time_ms)


def improvement_order(result: Figures) -> tuple[bool, int]:
    """The order of two results of the same game: a clear beats any score."""
    return not result.cleared, -result.score


def ranks(sorted_keys: Iterable[object], ahead: int = 0, tied_ahead: int = 0) -> Iterator[int]:
    """Equal keys share a rank: 1, 2, 2, 4.

    For a slice of a list, `ahead` keys come before it, of which `tied_ahead` equal its first.
    """
    rank, previous = ahead + 1 - tied_ahead, None
    for place, key in enumerate(sorted_keys, ahead + 1):
        if previous is not None and key != previous:
            rank = place
        previous = key
        yield rank
