"""How a room is written in the live store and in the archive, and how its code is read."""

import re
from dataclasses import fields
from typing import Any

from games.codes import find_in_link, parse_code
from games.formats import build, read_json, write_json
from games.races.room import Entrant, Pace, Place, Room, Round, Skill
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


def room_text(room: Room) -> str:
    return write_json({field.name: getattr(room, field.name) for field in fields(room)})


def parse_room(text: str) -> Room:
    content = read_json(text)
    if content["format"] == 1:  # Its entrants also have names, which are no longer read.
        content["archived"] = content["recorded"]
    sequences = {name: tuple(value) for name, value in content.items() if isinstance(value, list)}
    return build(
        Room,
        content | sequences,
        entrants=tuple(map(_entrant, content["entrants"])),
        past=tuple(map(_round, content.get("past", ()))),
    )


def _entrant(content: dict[str, Any]) -> Entrant:
    skill = content.get("skill")
    return build(Entrant, content, pace=_pace(content), skill=skill and build(Skill, skill))


def _round(content: dict[str, Any]) -> Round:
    places = tuple(build(Place, each, pace=_pace(each)) for each in content["places"])
    return build(Round, content, places=places)


def _pace(racer: dict[str, Any]) -> Pace | None:
    return Pace(racer["pace"]) if racer["pace"] else None
