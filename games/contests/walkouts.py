"""Walking out of a duel, by leaving it or by staying away. It is a loss, whatever the score."""

from dataclasses import replace

from games.races import lobby
from games.races.finishing import close_game
from games.races.ranking import Phase, is_gone
from games.races.room import Room
from games.races.room_store import change_room
from games.races.running import LiveRace, follow_race

AWAY_MS = 45_000
"""How long a racer may stay away. It runs from when a worker first finds them gone, so that the
site's own outage does not count. It is shorter than the last call, which begins at that moment."""


async def leave(code: str, player_id: int) -> None:
    room, player_id = await lobby.admit(code, player_id)
    race, entrant = await follow_race(code), room.entrant_of(player_id)
    if race is None or entrant is None or race.phase is Phase.OVER:
        return
    if not race.is_done(entrant):
        await change_room(code, lambda room, _now: _with_walkouts(room, (entrant.seat,)))
        await close_game(entrant)


async def attend_to_walkouts(race: LiveRace) -> None:
    """Notes who is away from a running duel, and closes the game of anyone gone for too long."""
    room, now = race.room, race.now
    playing = [each for each in room.people if not race.is_done(each)]
    gone = [each for each in playing if is_gone(each, race.attendance.connected, race.idle_ms)]
    away_since = {each.key: room.away_since.get(each.key, now) for each in gone}
    seats = tuple(each.seat for each in gone if now - away_since[each.key] >= AWAY_MS)
    if seats or away_since != room.away_since:
        room = await change_room(
            room.code,
            lambda room, _now: _with_walkouts(replace(room, away_since=away_since), seats),
        )
    for entrant in playing:
        if entrant.seat in room.walked_out:
            await close_game(entrant)


def _with_walkouts(room: Room, seats: tuple[int, ...]) -> Room:
    """Once one has walked out the other has won, and is free to go."""
    return room if room.walked_out or room.ended else replace(room, walked_out=seats)
