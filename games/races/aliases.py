"""What pupils are called in a classroom: made-up names, which only its host can change.

They belong to the room and its rematches. Everywhere else a pupil has their own name.
"""

from collections.abc import Set
from dataclasses import replace

from games.models import ArchivedRace, Player
from games.players.made_up_names import generate_name
from games.players.roster import ids_of
from games.races.room import MAX_PUPILS, Room
from games.races.room_text import parse_room, room_text
from games.refusals import Reason, Refused

_MOST_REMEMBERED = 3 * MAX_PUPILS
_TRIES = 50


def with_aliases(room: Room) -> Room:
    """Names whoever has a seat or waits for one, and has no name here yet."""
    if not room.classroom:
        return room
    aliases = dict(room.aliases)
    if len(aliases) > _MOST_REMEMBERED:  # Those who left keep theirs only while there is room.
        needed = set(map(str, replace(room, aliases={}).known_ids))
        aliases = {key: alias for key, alias in aliases.items() if key in needed}
    for player in (*(each.player for each in room.people), *room.waiting):
        if str(player) not in aliases:
            aliases[str(player)] = _unused_name(set(aliases.values()))
    return replace(room, aliases=aliases)


def rename(room: Room, seat: int, name: str) -> Room:
    """Changes the alias of the pupil in a seat. The caller checks `name` with `parse_name`."""
    if not room.classroom:
        raise Refused(Reason.BAD_OPTION, "A host can change names only in a classroom.")
    if room.is_settled:
        raise Refused(Reason.RACE_STARTED, "This race is over, so its names cannot change.")
    pupil = next((each for each in room.people if each.seat == seat), None)
    if pupil is None:
        raise Refused(Reason.NOT_SEATED, "Nobody has that seat now.")
    return replace(room, aliases=room.aliases | {pupil.key: name})


def without_deleted(room: Room) -> Room:
    """Drops the aliases of deleted players, as a teacher may have typed a real name. Uses SQL."""
    kept = Player.objects.filter(id__in=map(int, room.aliases)).values_list("id", flat=True)
    return _without(room, set(room.aliases) - set(map(str, kept)))


def forget_aliases(player: Player) -> None:
    for archived, room, keys in _classrooms_of(player):
        archived.room = room_text(_without(room, keys))
        archived.save(update_fields=["room"])


def export_aliases(player: Player) -> dict[str, object]:
    names = {room.aliases[key] for _, room, keys in _classrooms_of(player) for key in keys}
    return {"classroom_names": sorted(names)}


def _classrooms_of(player: Player) -> list[tuple[ArchivedRace, Room, set[str]]]:
    ids = ids_of(player)
    found = ArchivedRace.objects.filter(pupils__in=ids)
    return [
        (each, room := parse_room(each.room), set(map(str, ids)) & set(room.aliases))
        for each in found
    ]


def _without(room: Room, keys: Set[str]) -> Room:
    return replace(room, aliases={k: alias for k, alias in room.aliases.items() if k not in keys})


def _unused_name(taken: Set[str]) -> str:
    names = (generate_name() for _ in range(_TRIES))
    return next((name for name in names if name not in taken), generate_name())
