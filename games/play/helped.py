"""Marks a practice game that the coach has helped, so that it sets no best score."""

from games import clock
from games.live.current import live_store
from games.models import Kind
from games.play.practice import LIFETIME_MS
from games.play.terms import Terms


async def mark_helped(terms: Terms) -> None:
    await live_store().hold(_help_key(terms), ["solver"], LIFETIME_MS + clock.DAY)


async def was_helped(terms: Terms) -> bool:
    if terms.helped or terms.kind is not Kind.PRACTICE:
        return terms.helped
    return bool(await live_store().holders(_help_key(terms)))


def _help_key(terms: Terms) -> str:
    return f"helped:{terms.id}"
