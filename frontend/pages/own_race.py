"""The race that a visitor is still in, for the pages that lead back to it or take them out."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest

from games.contests.dispatch import leave
from games.players.sessions import claimed_id
from games.races.attending import id_in
from games.races.ranking import Phase
from games.races.room import Room
from games.races.running import follow_race
from games.refusals import Refused


class OwnRace(NamedTuple):
    room: Room
    phase: Phase
    player_id: int
    """The id that the room knows the visitor by, which a merge may have made an old one."""
    is_at_stake: bool
    """Whether it is a duel that they would lose by staying away."""


async def unfinished_race(request: HttpRequest) -> OwnRace | None:
    """The visitor's last race, if they still have a seat in it or host it."""
    code, player_id = request.session.get("race"), claimed_id(request.session)
    race = await follow_race(code) if code else None
    while race and race.room.next_round:
        race = await follow_race(race.room.next_round)
    if race is None or player_id is None or race.summary().is_match_over:
        return None
    player_id = await id_in(race.room, player_id)
    room, entrant = race.room, race.room.entrant_of(player_id)
    has_gone = player_id in (*room.leaving, *room.removed) or (
        entrant and entrant.seat in room.walked_out
    )
    has_a_part = (entrant or room.host == player_id) and not has_gone
    is_done = entrant is not None and race.is_done(entrant)
    is_at_stake = bool(room.duel and not room.walked_out and not is_done)
    return OwnRace(room, race.phase, player_id, is_at_stake) if has_a_part else None


async def give_up_seat(race: OwnRace | None) -> None:
    if race:
        with suppress(Refused):  # A last round that has started goes on without them.
            await leave(race.room.code, race.player_id, keep_hosting=False)
