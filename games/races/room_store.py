"""Keeps a room in the live store, as a header that each change replaces."""

from collections.abc import Callable
from typing import NamedTuple

from games import limits
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.live.damage import unless_damaged
from games.live.store import Append
from games.play.terms import Terms
from games.races.raced_decks import note_deck
from games.races.racers_games import deal_games, terms_for
from games.races.room import Room
from games.races.room_codes import room_key, unknown_race
from games.races.room_text import parse_room, room_text
from games.refusals import Reason, Refused


class StoredRoom(NamedTuple):
    room: Room
    version: int
    read_at: int


async def create_room(room: Room) -> bool:
    """Stores a new room. False if its code is taken."""
    await note_deck(room)
    due = room.starts_at or room.expires_at
    if is_created := await live_store().create(room_key(room.code), room_text(room), due):
        await deal_games(room)
    return is_created


async def read_room(code: str) -> StoredRoom | None:
    now, tails = await live_store().read({room_key(code): 0})
    tail = tails.get(room_key(code))
    room = tail and await room_from(room_key(code), tail.header)
    return StoredRoom(room, tail.version, now) if tail and room else None


async def room_from(key: str, header: str) -> Room | None:
    """None if the header is damaged."""
    async with unless_damaged(key):
        return parse_room(header)
    return None


async def change_room(code: str, change: Callable[[Room, int], Room]) -> Room:
    """Applies a pure change to the stored room, and tries again if another change got in first."""
    key = room_key(code)
    while stored := await read_room(code):
        before, after = stored.room, change(stored.room, stored.read_at)
        if after == before:
            return after
        if after.starts_at is None and stored.version >= limits.LOBBY_CHANGES:
            raise Refused(Reason.FULL, "This lobby has changed too many times. Make a new race.")
        new_start = after.starts_at if before.starts_at is None else None
        # Noted at the start too, because an older release may have made the lobby without doing so.
        if new_start or after.deck != before.deck:
            await note_deck(after)
        # No new deadline while a worker is opening the next round, as it would replace its lease.
        next_round_at = None if after.is_moving_on else after.next_round_at
        append = Append(
            key,
            stored.version,
            "",
            is_ending=after.is_settled and not before.is_settled,
            header=room_text(after),
            due=new_start or next_round_at or 0,
        )
        if await live_store().append(append):
            broadcasts().announce(key)
            if new_start:
                await deal_games(after)
            return after
    raise unknown_race()


async def terms_of_seat(reserved: Terms) -> Terms | None:
    """The terms of a reserved game as its room now has them. None if its seat was given up."""
    key = room_key(reserved.race)
    text = await live_store().header(key)
    room = await room_from(key, text) if text else None
    entrant = room and room.entrant_of(reserved.owner)
    return terms_for(room, entrant) if room and entrant and entrant.game == reserved.id else None
