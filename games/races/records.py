"""How a room is kept in the live store: as a header that each change replaces."""

from collections.abc import Callable
from dataclasses import asdict
from typing import NamedTuple

import orjson

from games import limits
from games.clock import DAY, HOUR
from games.codes import parse_code
from games.engine.cards import Deck
from games.engine.deals import pyramid_ranks
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.store import Append
from games.models import FORMAT, Kind
from games.play.terms import Terms
from games.races.room import Entrant, Pace, Room
from games.refusals import Reason, Refused

CODE_LENGTH = 6
LOBBY_LIFETIME_MS = DAY


class StoredRoom(NamedTuple):
    room: Room
    version: int
    read_at: int


def race_key(code: str) -> str:
    return f"race:{code}"


def unknown_race() -> Refused:
    message = (
        "There is no race with that code. Check it: a room that never starts expires in a day."
    )
    return Refused(Reason.NOT_FOUND, message)


def parse_race_code(typed: str) -> str:
    if code := parse_code(typed, CODE_LENGTH):
        return code
    message = f"A race code has {CODE_LENGTH} letters and digits, with no vowels, 0 or 1. Check it."
    raise Refused(Reason.NOT_FOUND, message)


def room_text(room: Room) -> str:
    return orjson.dumps({"format": FORMAT, **asdict(room)}).decode()


def parse_room(text: str) -> Room:
    fields = orjson.loads(text)
    del fields["format"]
    entrants = tuple(
        Entrant(**entrant | {"pace": entrant["pace"] and Pace(entrant["pace"])})
        for entrant in fields["entrants"]
    )
    typed = {
        "entrants": entrants,
        "deck": tuple(fields["deck"]),
        "removed": tuple(fields["removed"]),
    }
    return Room(**fields | typed)


def race_terms(room: Room, entrant: Entrant) -> Terms:
    starts_at = room.starts_at or room.created_at + LOBBY_LIFETIME_MS
    return Terms(
        entrant.game or "",
        Kind.RACE,
        entrant.player,
        room.rules,
        " ".join(room.deck),
        starts_at,
        starts_at + room.limit_ms,
        room.difficulty,
        race=room.code,
    )


async def create_room(room: Room) -> bool:
    """False if its code is taken."""
    await note_deck(room)
    due = room.starts_at or room.created_at + LOBBY_LIFETIME_MS
    return await live_store().create(race_key(room.code), room_text(room), due)


async def read_room(code: str) -> StoredRoom | None:
    now, tails = await live_store().read({race_key(code): 0})
    tail = tails.get(race_key(code))
    return StoredRoom(parse_room(tail.header), tail.version, now) if tail else None


async def change_room(code: str, change: Callable[[Room, int], Room]) -> Room:
    """Applies a pure change to the room as it then is, again if someone else got in first."""
    key = race_key(code)
    while stored := await read_room(code):
        before, after = stored.room, change(stored.room, stored.read_at)
        if after == before:
            return after
        if after.starts_at is None and stored.version >= limits.LOBBY_CHANGES:
            raise Refused(Reason.FULL, "This lobby has changed too many times. Make a new race.")
        if after.deck != before.deck:
            await note_deck(after)
        append = Append(
            key,
            stored.version,
            "",
            is_ending=after.ended and not before.ended,
            header=room_text(after),
            due=(after.starts_at or 0) if before.starts_at is None else 0,
        )
        if await live_store().append(append):
            broadcasts().announce(key)
            return after
    raise unknown_race()


async def races_on(deck: Deck) -> set[str]:
    """The codes of recent rooms that were given a deck with this pyramid."""
    return await live_store().holders(_deck_key(deck))


async def note_deck(room: Room) -> None:
    """Lets `races_on` find the room."""
    await live_store().hold(_deck_key(room.deck), [room.code], LOBBY_LIFETIME_MS + 2 * HOUR)


def _deck_key(deck: Deck) -> str:
    return f"raced:{pyramid_ranks(deck)}"
