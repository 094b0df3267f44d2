"""Moves and their text form: `draw`, `Kh`, `6d+7c`."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from games.engine.cards import ORDERED_DECK, Card, card_label
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused


class Move(NamedTuple):
    text: str
    cards: tuple[Card, ...] = ()


class TimedMove(NamedTuple):
    time_ms: int
    """The time since the cards were dealt, leaving out pauses and credited waits."""
    move: Move


DRAW = Move("draw")
RECYCLE = Move("recycle")
UNDO = Move("undo")
RESTART = Move("restart")
FINISH = Move("finish")
PAUSE = Move("pause")
RESUME = Move("resume")
CLOCK_MOVES = (PAUSE, RESUME)
"""The moves that stop and start the clock, and leave the cards alone."""

_LABELS = {
    DRAW: phrase("draw"),
    RECYCLE: phrase("recycle"),
    UNDO: phrase("undo"),
    RESTART: phrase("restart"),
    FINISH: phrase("finish"),
    PAUSE: phrase("pause"),
    RESUME: phrase("resume"),
}
_MOVES = {move.text: move for move in _LABELS} | {
    "+".join(cards): Move("+".join(cards), cards)
    for count in (1, 2)
    for cards in product(ORDERED_DECK, repeat=count)
}


def removal(*cards: Card) -> Move:
    return _MOVES["+".join(cards)]


def parse_move(text: str) -> Move:
    try:
        return _MOVES[text]
    except KeyError:
        raise Refused(
            Reason.UNREADABLE_MOVE,
            "A move is draw, recycle, undo, restart, finish, pause, resume, a King (Kh) "
            "or a pair (6d+7c).",
        ) from None


def move_label(move: Move) -> str | Phrase:
    """The move as players read it: `6♦ + 7♣`."""
    return " + ".join(map(card_label, move.cards)) or _LABELS[move]


def log_text(log: Iterable[TimedMove]) -> str:
    return " ".join(f"{time_ms}:{move.text}" for time_ms, move in log)


def parse_log(text: str) -> list[TimedMove]:
    """Reads `time:move` entries. An entry may have further fields, after more colons."""
    entries = (entry.split(":") for entry in text.split())
    return [TimedMove(int(fields[0]), parse_move(fields[1])) for fields in entries]
