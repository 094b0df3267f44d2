"""Closes games that are out of time, and takes saved ones out of the live store.

Every step can be repeated, by any worker, so a crash anywhere neither loses nor doubles a result.
"""

from games import clock
from games.live.current import live_store
from games.live.store import Agenda
from games.models import Kind
from games.play.finding import find_live_game
from games.play.live_game import LiveGame
from games.play.loading import StoredGame, load, load_live_game
from games.play.ownership import is_owner
from games.play.progress import known_progress
from games.play.results import save_result
from games.play.terms import game_key


async def attend_to_result(game_id: str) -> None:
    """Saves a game's result, and drops the game from the live store if it is done with."""
    store, key = live_store(), game_key(game_id)
    stored = await load_live_game(game_id)
    if stored:
        await save_result(stored)
    if stored and stored.is_final and stored.read_at >= stored.terms.kept_until:
        await store.delete(key)
        known_progress().pop(game_id, None)
    else:
        await store.schedule(Agenda.RESULTS, key, None, stored.version if stored else None)


async def attend_to_deadline(game_id: str) -> None:
    """Handles a game whose deadline is due: puts the deadline off, or ends the game."""
    store, key = live_store(), game_key(game_id)
    stored = await load_live_game(game_id)
    if stored is None:  # Its reservation was given up.
        await store.delete(key)
    elif stored.read_at < (due := _deadline_of(stored)):
        await store.schedule(Agenda.DEADLINES, key, due)
    elif stored.is_final:
        await attend_to_result(game_id)
    else:
        await _close_or_discard(stored)


async def abandon(owner: int, game_id: str) -> None:
    """Ends the practice game that a new one replaces. An untouched one stays, for Back to find."""
    found = await find_live_game(game_id)
    if not (found and found.terms.kind is Kind.PRACTICE and await is_owner(found.terms, owner)):
        return
    stored = await load(found)
    if stored.version:
        await LiveGame(stored).close()
        await attend_to_result(game_id)  # Now, because the next table shows the player's best.


async def _close_or_discard(stored: StoredGame) -> None:
    """Finishes a game, or deletes it if it is a practice or embedded game with no moves."""
    if stored.version or stored.terms.kind not in (Kind.PRACTICE, Kind.EMBED):
        await LiveGame(stored).close()
    else:
        await live_store().delete(game_key(stored.terms.id), 0)


def _deadline_of(stored: StoredGame) -> int:
    if not stored.terms.deck:  # It is still reserved, so look again later.
        return stored.read_at + clock.HOUR
    return stored.terms.kept_until if stored.is_final else stored.terms.closes_at
