"""Time given back for the wait to see a stock card, which is longer on a slow line.

The wait falls between a card's first turning and the next move, so that move carries the credit.
"""

from games.engine.moves import Move

MOST_MS = 400
"""The most credit for one card, which limits what a client gains by stalling on purpose."""

_WORD = "credit="


def entry_text(move: Move, credit_ms: int) -> str:
    """A move with its credit, as a log entry in the live store: `draw credit=120`."""
    return f"{move.text} {_WORD}{credit_ms}" if credit_ms else move.text


def credit_in(words: list[str]) -> int:
    """The credit in the words after a live entry's move. It skips words that it does not know."""
    return sum(int(word.removeprefix(_WORD)) for word in words if word.startswith(_WORD))


def logged_text(time_ms: int, move: Move, credit_ms: int) -> str:
    """A move with its credit, as in a saved log: `850:draw:120`. The time is net of credit."""
    return f"{time_ms}:{move.text}:{credit_ms}" if credit_ms else f"{time_ms}:{move.text}"


def credit_by(log: str, version: int) -> int:
    """The total credit in a saved log, up to that version."""
    return sum(int(ms) for entry in log.split()[:version] for ms in entry.split(":")[2:3])
