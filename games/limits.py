"""Every limit on size and rate that is not a rule of the game. docs/limits.md lists them."""

import secrets
from typing import NamedTuple

from django.conf import settings

from games.clock import DAY, HOUR, MINUTE
from games.live.current import live_store
from games.refusals import Reason, Refused

BODY_BYTES = 64 * 1024
MESSAGE_BYTES = 1024
JSON_DEPTH = 4
MOVES_PER_POST = 100
UNREAD_BYTES = 512 * 1024
UNHANDLED_MESSAGES = 2000
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 200
SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 1000
"""For visitors who are not players yet."""
LOBBY_CHANGES = 2000
GROUPS_PER_PLAYER = 20
GROUP_MEMBERS = 500


class Rate(NamedTuple):
    name: str
    times: int
    window_ms: int
    message: str


NEW_PLAYERS = Rate("players", 1000, HOUR, "Too many new players from your network. Try later.")
NEW_GAMES = Rate("games", 60, MINUTE, "That is a lot of new games. Wait a minute.")
NEW_GAMES_DAILY = Rate("games-a-day", 2000, DAY, "That is enough new games for one day.")
EMBEDDED_GAMES = Rate("embeds", 300, MINUTE, "Too many new games from your network. Wait a minute.")
NEW_ROOMS = Rate("rooms", 60, HOUR, "You have made 60 races in an hour. Try again later.")
CHANGES = Rate("changes", 240, MINUTE, "That is a lot of changes at once. Wait a minute.")
MOVE_POSTS = Rate("posts", 1200, MINUTE, "Moves are coming too fast. Wait a moment.")
SOLVER_QUESTIONS = Rate("solver", 120, MINUTE, "That is a lot of questions. Wait a minute.")
REPLAYS = Rate("replays", 600, MINUTE, "Too many replays from your network. Wait a minute.")
WRONG_CODES = Rate("guesses", 100, 10 * MINUTE, "Too many wrong codes. Try again in ten minutes.")
ADMIN_LOGINS = Rate("logins", 20, 10 * MINUTE, "Too many logins. Try again in ten minutes.")


async def spend(rate: Rate, who: object) -> str:
    """Counts one use, across all workers, or refuses. Gives a receipt for `refund`."""
    receipt = secrets.token_urlsafe(6)
    if settings.RATE_LIMITS and not await live_store().hold(
        f"{rate.name}:{who}", [receipt], rate.window_ms, rate.times
    ):
        raise Refused(Reason.RATE_LIMITED, rate.message)
    return receipt


async def refund(rate: Rate, who: object, receipt: str) -> None:
    await live_store().hold(f"{rate.name}:{who}", [receipt], 0)
