"""Reads a game's header from the live store."""

from games.live.current import live_store
from games.live.damage import unless_damaged
from games.play.terms import Header, game_key, parse_header


async def read_header(game_id: str) -> tuple[str, Header | None]:
    """The header's stored text, and the header parsed: None if the game is missing or damaged."""
    key = game_key(game_id)
    if (text := await live_store().header(key)) is not None:
        async with unless_damaged(key):
            return text, parse_header(text)
    return "", None
