"""Passes a race's deadline, or a racer's leaving, to the code for a duel, a match or a race."""

from games.contests import matches, walkouts
from games.races import finishing, lobby
from games.races.ranking import Phase
from games.races.room_store import read_room
from games.races.running import follow_race


async def attend_to_deadline(code: str) -> None:
    race = await follow_race(code)
    if race is None:
        return
    if (next_round_at := race.room.next_round_at) is not None:
        await matches.attend_to_break(race, next_round_at)
        return
    if race.room.duel and race.phase is Phase.RUNNING:
        await walkouts.attend_to_walkouts(race)
    await finishing.attend_to_deadline(race)


async def leave(code: str, player_id: int, *, keep_hosting: bool = False) -> None:
    stored = await read_room(code)
    if stored and stored.room.duel:
        await walkouts.leave(code, player_id)
    elif stored and stored.room.starts_at is not None:
        await matches.leave(code, player_id)
    else:
        await lobby.leave(code, player_id, keep_hosting)
