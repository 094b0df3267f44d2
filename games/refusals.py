"""The closed set of reasons for which a request is refused. Their values go on the wire."""

from enum import StrEnum

from games.phrases import Phrase, Value


class Reason(StrEnum):
    # Input that cannot be read
    MALFORMED = "malformed"
    TOO_LARGE = "too_large"
    UNREADABLE_MOVE = "unreadable_move"
    BAD_DECK = "bad_deck"
    BAD_NAME = "bad_name"
    BAD_DATE = "bad_date"
    BAD_CODE = "bad_code"
    BAD_OPTION = "bad_option"
    # Moves
    STALE = "stale"
    COVERED = "covered"
    NOT_PLAYABLE = "not_playable"
    NOT_THIRTEEN = "not_thirteen"
    STOCK_EMPTY = "stock_empty"
    STOCK_NOT_EMPTY = "stock_not_empty"
    WASTE_EMPTY = "waste_empty"
    NO_PASSES_LEFT = "no_passes_left"
    NOTHING_TO_UNDO = "nothing_to_undo"
    STUCK = "stuck"
    GAME_OVER = "game_over"
    NOT_STARTED = "not_started"
    TOO_MANY_MOVES = "too_many_moves"
    PAUSED = "paused"
    NOT_PAUSED = "not_paused"
    CANNOT_PAUSE = "cannot_pause"
    # Races, reviews and groups
    FULL = "full"
    RACE_STARTED = "race_started"
    TOO_FEW_RACERS = "too_few_racers"
    NOT_SEATED = "not_seated"
    NOT_OVER = "not_over"
    WITHHELD = "withheld"
    # Access and load
    NOT_FOUND = "not_found"
    FORBIDDEN = "forbidden"
    WRONG_METHOD = "wrong_method"
    RATE_LIMITED = "rate_limited"
    BUSY = "busy"
    UNAVAILABLE = "unavailable"


class Refused(Exception):
    """A request that changed nothing: a reason, and a message key with its values."""

    def __init__(self, reason: Reason, key: str | Phrase, /, **values: Value) -> None:
        self.reason = reason
        self.phrase = key if isinstance(key, Phrase) else Phrase(key, values)
        super().__init__(reason, self.phrase)

    def __str__(self) -> str:
        return str(self.phrase)
