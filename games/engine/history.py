"""The moves that have not been undone, kept small because every open game holds them."""

from struct import Struct
from typing import NamedTuple, TypeAlias

from games.engine.moves import Move
from games.engine.position import Position

# A position and a version. As objects they would take three times the room.
_PACKED = Struct("=IQQHHHH")

History: TypeAlias = "tuple[bytes, Move, History] | None"
"""The last step, and then the history before it. None at the deal."""


class Step(NamedTuple):
    position: Position
    """The position in which the move was made."""
    move: Move
    version: int
    """The game's version before the move."""


def with_step(history: History, position: Position, move: Move, version: int) -> History:
    return _PACKED.pack(*position, version), move, history


def take_last(history: History) -> tuple[Step, History]:
    """The last step, and the history without it."""
    assert history is not None
    packed, move, earlier = history
    *position, version = _PACKED.unpack(packed)
    return Step(Position(*position), move, version), earlier


def steps_of(history: History) -> list[Step]:
    steps = []
    while history:
        step, history = take_last(history)
        steps.append(step)
    return steps[::-1]


def first_step(history: History) -> Step:
    while history and history[-1]:
        history = history[-1]
    return take_last(history)[0]


def count_steps(history: History) -> int:
    count = 0
    while history:
        count, history = count + 1, history[-1]
    return count
