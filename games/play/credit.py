"""Time given back for the wait to see a stock card, which is longer on a slow line.

The wait falls between a card's first turning and the next move, so that move carries the credit.
"""

from games.engine.moves import Move

MOST_MS = 400
"""For one first turning. A client can stall on purpose, and this is all that it gains."""

_WORD = "credit="


def entry_text(move: Move, credit_ms: int) -> str:
    """As the live store has it."""
    return f"{move.text} {_WORD}{credit_ms}" if credit_ms else move.text


def credit_in(words: list[str]) -> int:
    """From those after the move in a live entry. A later release may add others."""
    return sum(int(word.removeprefix(_WORD)) for word in words if word.startswith(_WORD))


def logged_text(time_ms: int, move: Move, credit_ms: int) -> str:
    """As a saved log has it. The credit has been taken off the time already."""
    return f"{time_ms}:{move.text}:{credit_ms}" if credit_ms else f"{time_ms}:{move.text}"


def credit_by(log: str, version: int) -> int:
    """All that had been credited when the game reached that version."""
    return sum(int(ms) for entry in log.split()[:version] for ms in entry.split(":")[2:3])
