"""Closes games that are out of time, and takes recorded ones out of the live store.

Every step can be repeated, by any worker, so a crash anywhere neither loses nor doubles a result.
"""

from games import clock
from games.live.current import live_store
from games.live.store import Agenda
from games.models import Kind
from games.play.live_game import LiveGame
from games.play.loading import load_live_game
from games.play.results import record
from games.play.terms import game_key


async def attend_to_result(game_id: str) -> None:
    store, key = live_store(), game_key(game_id)
    stored = await load_live_game(game_id)
    if stored:
        await record(stored)
    if stored and stored.is_final and stored.terms.kind is not Kind.RACE:  # Those go with the room.
        await store.delete(key)
    else:
        await store.schedule(Agenda.RESULTS, key, None, len(stored.log) if stored else None)


async def attend_to_deadline(game_id: str) -> None:
    store, key = live_store(), game_key(game_id)
    stored = await load_live_game(game_id)
    if stored is None:  # Its seat in a race was given up.
        await store.delete(key)
    elif stored.terms.kind is Kind.RACE:
        await store.schedule(Agenda.DEADLINES, key, stored.read_at + clock.DAY)
    elif stored.read_at < stored.terms.closes_at:
        await store.schedule(Agenda.DEADLINES, key, stored.terms.closes_at)
    elif stored.log or stored.terms.kind is Kind.DAILY:
        await LiveGame(stored).close()
    else:
        await store.delete(key, 0)
