"""Games whose id and owner are known before their deal, so that a socket can wait for the cards."""

from collections.abc import Awaitable

from games.listeners import Listeners
from games.live.broadcasts import broadcasts
from games.live.current import live_store
from games.play.headers import read_header
from games.play.terms import Header, Terms, game_key, header_text

RESERVATION_READ: Listeners[[Terms], Awaitable[Terms | None]] = Listeners()
"""Asks whoever reserved a game for its terms as they now stand. None gives the reservation up."""


async def reserve(terms: Terms) -> None:
    await live_store().create(game_key(terms.id), header_text(Header(terms)), terms.closes_at)


async def deal(terms: Terms) -> None:
    """Gives a reserved game its complete terms. Doing so again changes nothing."""
    store, key = live_store(), game_key(terms.id)
    text, reserved = await read_header(terms.id)
    if reserved and not reserved.terms.deck:
        await store.amend(key, text, header_text(reserved._replace(terms=terms)), terms.closes_at)
        broadcasts().announce(key)


async def present_terms(reserved: Terms) -> Terms | None:
    """A reserved game's terms as they now stand, or None if the reservation was given up.

    If they have a deck by now, this also deals the game. That is left undone when the worker that
    started the race died first, or ran format 1.
    """
    answers = [await answer for answer in RESERVATION_READ.tell(reserved)]
    terms = next(filter(None, answers), None)
    if terms and terms.deck:
        await deal(terms)
    return terms
