"""Starts unranked games."""

from collections.abc import Sequence
from datetime import date

from games import limits
from games.clock import DAY
from games.codes import random_id
from games.deals.climb import Stage
from games.deals.shelf import shelf
from games.engine.cards import Deck
from games.engine.moves import TimedMove
from games.engine.rules import CLASSIC, RuleSet
from games.live.current import live_store
from games.live.store import Entry
from games.models import Kind
from games.play.terms import Header, Terms, game_key, header_text
from games.solver.difficulty import Difficulty

LIFETIME_MS = 7 * DAY
_EMBED_LIFETIME_MS = DAY


async def charge_for_game(owner: int, moves: int) -> None:
    """Counts a new game against the player's limits. One that begins with `moves` costs more."""
    games = 1 + moves // limits.COPIED_MOVES_PER_GAME
    await limits.spend(limits.NEW_GAMES, owner, games)
    await limits.spend(limits.NEW_GAMES_DAILY, owner, games)


async def start_stage(
    owner: int, stage: Stage, *, opening: Sequence[TimedMove] = (), helped: bool = False
) -> Terms:
    return await start_practice(
        owner, CLASSIC, stage.deck, stage=stage, opening=opening, helped=helped
    )


async def start_practice(
    owner: int | None,
    rules: RuleSet,
    source: Deck | Difficulty,
    *,
    day: date | None = None,
    difficulty: str = "",
    stage: Stage | None = None,
    opening: Sequence[TimedMove] = (),
    helped: bool = False,
    network: str = "",
) -> Terms:
    """A game on a given deck, or on a new deal. With no owner it is for an embedded table.

    `difficulty` labels a given deck. After an `opening`, the clock goes on from its last move.
    With no owner, `network` says whose turn at the solver a new deal takes.
    """
    if owner:
        await charge_for_game(owner, len(opening))
    if isinstance(source, Difficulty):
        deck = await shelf().take_for_practice(owner or network, rules, source)
        difficulty = source.value
    else:
        deck = source
    store = live_store()
    now = await store.now()
    started_at = now - (opening[-1].time_ms if opening else 0)
    terms = Terms(
        id=random_id(),
        kind=Kind.PRACTICE if owner else Kind.EMBED,
        owner=owner,
        rules=rules.id,
        deck=" ".join(deck),
        started_at=started_at,
        closes_at=now + (LIFETIME_MS if owner else _EMBED_LIFETIME_MS),
        difficulty=difficulty,
        day=day,
        helped=helped,
        can_pause=True,
        stage=stage.number if stage else None,
        endgame=stage.endgame if stage else (),
    )
    entries = [Entry(started_at + time_ms, move.text) for time_ms, move in opening]
    await store.create(game_key(terms.id), header_text(Header(terms)), terms.closes_at, entries)
    return terms
