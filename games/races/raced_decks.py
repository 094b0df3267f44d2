"""Which rooms were recently given a deck, so that its solution can be withheld while they race."""

import asyncio

from games.clock import HOUR
from games.engine.cards import Deck
from games.engine.deals import mirrored, pyramid_pattern, pyramid_ranks
from games.live.current import live_store
from games.races.room import LOBBY_LIFETIME_MS, Room


async def races_on(deck: Deck) -> set[str]:
    """The codes of recent rooms that were given a deck with this pyramid's pattern."""
    ranks = pyramid_ranks(deck)
    # Older releases noted a room under its ranks, and their races go on after an upgrade.
    keys = (_deck_key(deck), f"raced:{ranks}", f"raced:{mirrored(ranks)}")
    return set().union(*await asyncio.gather(*map(live_store().holders, keys)))


async def note_deck(room: Room) -> None:
    """Notes which deck the room has, so that `races_on` can find it."""
    await live_store().hold(_deck_key(room.deck), [room.code], LOBBY_LIFETIME_MS + 2 * HOUR)


def _deck_key(deck: Deck) -> str:
    return f"raced:{pyramid_pattern(pyramid_ranks(deck))}"
