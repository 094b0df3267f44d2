"""Who a player is in a room, and whether its host is still around."""

from games.live.presence import Attendance, attendance, linger, note_present
from games.players.directory import PATIENT_SECONDS, Listings, directory
from games.races.room import Room
from games.races.room_codes import room_key

LONG_GRACE_MS = 120_000
"""How long a host stays present when likely to be close by: a teacher in another tab, or any host
who is watching a replay."""


def id_among(room: Room, player_id: int, listings: Listings) -> int:
    """The id that a room knows a player by: their own, or that of a player they have taken in.

    If it knows several, the one with a seat comes first.
    """
    if room.entrant_of(player_id) or player_id == room.host:
        return player_id
    return next((each for each in room.known_ids if listings[each].id == player_id), player_id)


async def id_in(room: Room, player_id: int) -> int:
    """Like `id_among`, but it looks the players up itself, and only if it must."""
    if room.entrant_of(player_id) or player_id == room.host:
        return player_id
    return id_among(
        room, player_id, await directory().look_up(set(room.known_ids), PATIENT_SECONDS)
    )


async def note_visit(room: Room, player_id: int) -> None:
    await note_present(room_key(room.code), player_id)
    if player_id == room.host and room.is_supervised:
        await linger(room_key(room.code), player_id, LONG_GRACE_MS)


async def note_watching_replay(code: str, player_id: int) -> None:
    await linger(room_key(code), player_id, LONG_GRACE_MS)


async def with_host_nearby(room: Room, here: Attendance) -> Attendance:
    """A rematch's host who is still looking at the last race's results is present too."""
    is_missed = room.previous and room.starts_at is None and room.host not in here.present
    if is_missed and room.host in (await attendance(room_key(room.previous or ""))).present:
        return here._replace(present=here.present | {room.host})
    return here
