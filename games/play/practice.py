"""Starts unranked games."""

from collections.abc import Sequence
from datetime import date

from games import limits
from games.clock import DAY
from games.codes import random_id
from games.deals.shelf import shelf
from games.engine.cards import Deck
from games.engine.moves import Move
from games.engine.rules import RuleSet
from games.live.current import live_store
from games.live.store import Entry
from games.models import Kind
from games.play.live_game import LiveGame
from games.play.loading import load_live_game
from games.play.terms import Terms, game_key, terms_header
from games.solver.difficulty import Difficulty

LIFETIME_MS = 7 * DAY
_EMBED_LIFETIME_MS = DAY


async def start_practice(
    owner: int | None,
    rules: RuleSet,
    source: Deck | Difficulty,
    *,
    day: date | None = None,
    opening: Sequence[Move] = (),
    helped: bool = False,
) -> Terms:
    """A game on a given deck, or on a new deal. With no owner it is for an embedded table."""
    if owner:
        await limits.spend(limits.NEW_GAMES, owner)
        await limits.spend(limits.NEW_GAMES_DAILY, owner)
    if isinstance(source, Difficulty):
        deck, difficulty = (await shelf().take(rules, source)).deck, source.value
    else:
        deck, difficulty = source, ""
    store = live_store()
    now = await store.now()
    terms = Terms(
        random_id(),
        Kind.PRACTICE if owner else Kind.EMBED,
        owner,
        rules.id,
        " ".join(deck),
        now,
        now + (LIFETIME_MS if owner else _EMBED_LIFETIME_MS),
        difficulty,
        day,
        helped=helped,
    )
    entries = [Entry(now, move.text) for move in opening]
    await store.create(game_key(terms.id), terms_header(terms), terms.closes_at, entries)
    return terms


async def abandon(owner: int, game_id: str) -> None:
    """Finishes the practice game that a new one replaces. An untouched one leaves no trace."""
    stored = await load_live_game(game_id)
    if stored and stored.terms.owner == owner and stored.terms.kind is Kind.PRACTICE:
        if stored.log:
            await LiveGame(stored).close()
        else:
            await live_store().delete(game_key(game_id), 0)
