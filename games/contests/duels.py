"""Arranges a duel: finds a player an opponent, and opens a race that is already counting down."""

import asyncio
from dataclasses import replace
from itertools import count

from games import limits
from games.clock import MINUTE
from games.codes import derived_code
from games.contests.pairing import decided_at, players_in
from games.contests.queue import wait_for_pairing
from games.contests.ratings import skill_of
from games.contests.substitutes import computer_rival, find_ghost
from games.deals.shelf import shelf
from games.engine.cards import Deck
from games.engine.rules import CLASSIC
from games.live.current import live_store
from games.races import seating
from games.races.racers_games import new_entrant
from games.races.ranking import Phase
from games.races.rematch import room_named
from games.races.room import COUNTDOWN_MS, DEFAULT_LIMIT_MS, Room
from games.races.room_codes import CODE_LENGTH
from games.races.room_store import create_room, read_room
from games.races.running import follow_race
from games.runtime.sql import sql
from games.solver.difficulty import Difficulty

_LEVEL = Difficulty.MEDIUM
_STALE_MS = 5000
_LOADING_MS = 2000
"""Added to the countdown, because the race's page has yet to load."""


async def find_duel(player_id: int) -> str:
    """The code of a duel for this player. One who is in a duel gets that, so cannot dodge it."""
    for recent in await live_store().holders(_key(player_id)):
        if await _is_playing(recent, player_id):
            return recent
    await limits.spend(limits.NEW_ROOMS, player_id)
    skill, pairing = await sql(skill_of)(player_id), ""
    while True:
        pairing = await wait_for_pairing(player_id, skill.mu, instead_of=pairing)
        if (code := await _open(pairing)) is None:
            continue
        await asyncio.gather(
            *(
                live_store().hold(_key(each), [code], DEFAULT_LIMIT_MS + MINUTE)
                for each in players_in(pairing)
            )
        )
        if await _is_playing(code, player_id):
            return code


async def _is_playing(code: str, player_id: int) -> bool:
    race = await follow_race(code)
    entrant = race and race.room.entrant_of(player_id)
    if not (race and entrant) or race.phase is Phase.OVER or entrant.seat in race.room.walked_out:
        return False
    return not race.is_done(entrant)


async def _open(pairing: str) -> str | None:
    """Opens the pairing's room, and gives its code.

    Both players' requests do this and derive the same code, and the first to store a room wins.
    It gives None for an old pairing that never opened, since the other player may have gone.
    """
    is_stale = await live_store().now() - decided_at(pairing) > _STALE_MS
    codes = (derived_code("duel", f"{pairing} {n}", CODE_LENGTH) for n in count())
    for code in codes:
        room = await room_named(code)
        if room is None and is_stale:
            return None
        if room is None and await create_room(await _room_for(pairing, code)):
            break
        if (room := room or await room_named(code)) and room.duel == pairing:
            break
    return code


async def _room_for(pairing: str, code: str) -> Room:
    first, *second = players = players_in(pairing)
    skills = await sql(lambda: [skill_of(each) for each in players])()
    ghost = None if second else await sql(find_ghost)(first, skills[0], await _recent_decks(first))
    room = Room(
        code=code,
        host=first,
        created_at=await live_store().now(),
        rules=CLASSIC.id,
        difficulty=_LEVEL,
        deck=ghost.deck if ghost else await shelf().take(first, CLASSIC, _LEVEL),
        duel=pairing,
    )
    for player, skill in zip(players, skills, strict=True):
        entrant = await new_entrant(room, player, ready=True)
        room = seating.add_entrant(room, replace(entrant, skill=skill))
    if not second:
        room = seating.add_entrant(room, ghost.entrant if ghost else computer_rival(skills[0]))
    return replace(room, starts_at=await live_store().now() + COUNTDOWN_MS + _LOADING_MS)


async def _recent_decks(player_id: int) -> list[Deck]:
    """The decks of the player's latest duels, whose results may not be in SQL yet."""
    rooms = await asyncio.gather(*map(read_room, await live_store().holders(_key(player_id))))
    return [stored.room.deck for stored in rooms if stored]


def _key(player_id: int) -> str:
    return f"duelling:{player_id}"
