"""How a room is written in the live store and in the archive."""

from dataclasses import fields
from typing import Any

from games.formats import build, read_json, write_json
from games.races.room import Entrant, Pace, Place, Room, Round, Skill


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
