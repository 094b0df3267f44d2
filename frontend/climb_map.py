"""Lays the Climb's stages out as the blocks of a pyramid, along a path that doubles back."""

from collections.abc import Iterator
from typing import NamedTuple

from games.deals.climb import Stage, stages
from games.play.stars import Ascent

_BOTTOM_ROW = 14
_WIDTH, _HEIGHT = 40, 38


class Block(NamedTuple):
    stage: Stage
    stars: int
    x: int
    y: int
    """`x` and `y` are the block's centre, from the middle of the ground. Up is negative."""


def blocks_of(ascent: Ascent) -> list[Block]:
    return [
        Block(stage, ascent.stars.get(stage.number, 0), *centre)
        for stage, centre in zip(stages(), _centres(), strict=True)
    ]


def _centres() -> Iterator[tuple[int, int]]:
    for row, length in enumerate(range(_BOTTOM_ROW, 0, -1)):
        direction = -1 if row % 2 else 1
        for place in range(length):
            yield direction * (2 * place - length + 1) * _WIDTH // 2, -row * _HEIGHT - _HEIGHT // 2
