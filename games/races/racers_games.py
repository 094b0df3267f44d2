"""Each racer's game: reserved with the seat, and given its terms when the countdown starts."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from games.clock import DAY
from games.codes import random_id
from games.live.shards import shard_of
from games.models import Kind
from games.play import reserving
from games.play.terms import Terms, game_key
from games.races.room import Entrant, Room
from games.races.room_codes import room_key

# How long a game stays in the live store if its room is lost. A race clears its games much sooner.
_KEPT_MS = DAY


def terms_for(room: Room, entrant: Entrant) -> Terms:
    """The terms of an entrant's game. They have no deck until the countdown starts."""
    assert entrant.game is not None
    terms = Terms(
        id=entrant.game,
        kind=Kind.RACE,
        owner=entrant.player,
        rules=room.rules,
        closes_at=room.expires_at,
        race=room.code,
        topic=room_key(room.code),
    )
    if room.starts_at is None:
        return terms
    closes_at = room.starts_at + room.limit_ms
    return replace(
        terms,
        deck=" ".join(room.deck),
        difficulty=room.difficulty,
        started_at=room.starts_at,
        closes_at=closes_at,
        kept_until=closes_at + _KEPT_MS,
        credits_waits=True,
    )


async def new_entrant(room: Room, player_id: int | None, *, ready: bool = False) -> Entrant:
    """A person who is about to be seated, with a game reserved."""
    entrant = Entrant(player=player_id, game=_id_beside(room), ready=ready)
    await reserving.reserve(terms_for(replace(room, starts_at=None), entrant))
    return entrant


async def with_new_games(room: Room, racers: Iterable[Entrant], *, ready: bool) -> list[Entrant]:
    """The same people and computer rivals, for seating in another room."""

    async def enter(racer: Entrant) -> Entrant:
        return racer if racer.pace else await new_entrant(room, racer.player, ready=ready)

    return await asyncio.gather(*map(enter, racers))


def _id_beside(room: Room) -> str:
    """A game id in the room's shard, so that the whole race is read in one step."""
    ids = iter(random_id, None)
    return next(each for each in ids if shard_of(game_key(each)) == shard_of(room_key(room.code)))


async def deal_games(room: Room) -> None:
    if room.starts_at is not None:
        await asyncio.gather(*(reserving.deal(terms_for(room, each)) for each in room.people))
