"""A room's code: its key in the live store, and how it is read from what someone typed."""

import re

from games.codes import find_in_link, parse_code
from games.refusals import Reason, Refused

CODE_LENGTH = 6

_CODE_IN_PATH = re.compile(r"/race/([0-9A-Z-]+)", re.IGNORECASE)


def room_key(code: str) -> str:
    """Names the room's record, and the topic on which its changes and moves are announced."""
    return f"race:{code}"


def unknown_race() -> Refused:
    return Refused(
        Reason.NOT_FOUND,
        "There is no race with that code. Check it: a room that never starts expires in a day.",
    )


def parse_race_code(typed: str) -> str:
    """From the code itself, or from any text that holds the race's link."""
    linked = find_in_link(_CODE_IN_PATH, typed)
    try:
        code = parse_code(linked or typed, CODE_LENGTH)
    except Refused as refusal:
        raise Refused(Reason.NOT_FOUND, refusal.phrase) from None
    if code:
        return code
    if "://" in typed and not linked:
        raise Refused(
            Reason.NOT_FOUND, "That is not a race's link. Open it in your browser's address bar."
        )
    raise Refused(
        Reason.NOT_FOUND,
        "A race code has %(length)s letters and digits, with no vowels, 0 or 1. Check it.",
        length=CODE_LENGTH,
    )
