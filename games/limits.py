"""Limits on size and rate. docs/limits.md lists these, and those that other modules keep."""

import secrets
from typing import NamedTuple

from django.conf import settings

from games.clock import DAY, HOUR, MINUTE
from games.live.current import live_store
from games.phrases import Phrase, phrase
from games.refusals import Reason, Refused

BODY_BYTES = 64 * 1024
REQUESTS_AT_ONCE = 500
"""The most that a worker answers at once, since each holds memory. Others wait their turn."""
REQUESTS_PER_ADDRESS = 250
STARTS_AT_ONCE = 8
"""The most requests that may be in their first `START_MS`."""
STARTS_PER_ADDRESS = 4
START_MS = 100
MULTIPART_BYTES = 8 * 1024
"""Small, because no page sends a multipart form, and one is slow to read."""
QUERY_FIELDS = 100
LONG_ANSWER_BYTES = 128 * 1024
"""An answer longer than this is made in parts, as its client reads it."""
LONG_ANSWERS_EACH = 40
LONG_ANSWERS_AT_ONCE = 160
UNREAD_ANSWER_BYTES = 256 * 1024
UNREAD_ANSWER_SECONDS = 60
MESSAGE_BYTES = 1024
JSON_DEPTH = 4
MOVES_PER_POST = 100
COPIED_MOVES_PER_GAME = 100
"""A game that begins with moves counts as one more new game for each this many."""
UNREAD_BYTES = 512 * 1024
UNHANDLED_MESSAGES = 2000
MESSAGES_PER_SECOND = 30
MESSAGE_BURST = 200
"""Deep enough for the moves that a reconnecting player has queued."""
SPARE_FRAMES_PER_SECOND = 100
"""Frames that begin no message: pings, pongs and continuations."""
SPARE_FRAME_BURST = 2000
SOCKETS_PER_PLAYER = 20
SOCKETS_PER_ADDRESS = 1000
"""It applies only to visitors who are not players yet."""
LOBBY_CHANGES = 2000
GROUPS_PER_PLAYER = 20
GROUP_MEMBERS = 500


class Rate(NamedTuple):
    name: str
    times: int
    window_ms: int
    advice: Phrase


NEW_PLAYERS = Rate(
    "players", 1000, HOUR, phrase("Too many new players from your network. Try later.")
)
NEW_GAMES = Rate("games", 60, MINUTE, phrase("That is a lot of new games. Wait a minute."))
NEW_GAMES_DAILY = Rate("games-a-day", 2000, DAY, phrase("That is enough new games for one day."))
EMBEDDED_GAMES = Rate(
    "embeds", 300, MINUTE, phrase("Too many new games from your network. Wait a minute.")
)
NEW_ROOMS = Rate("rooms", 60, HOUR, phrase("You have made 60 races in an hour. Try again later."))
CHANGES = Rate("changes", 240, MINUTE, phrase("That is a lot of changes at once. Wait a minute."))
REACTIONS = Rate("reactions", 12, MINUTE, phrase("That is a lot of reactions. Wait a minute."))
MOVE_POSTS = Rate("posts", 1200, MINUTE, phrase("Moves are coming too fast. Wait a moment."))
SOLVER_QUESTIONS = Rate("solver", 120, MINUTE, phrase("That is a lot of questions. Wait a minute."))
REPLAYS = Rate("replays", 600, MINUTE, phrase("Too many replays from your network. Wait a minute."))
EXPORTS = Rate("exports", 20, HOUR, phrase("That is a lot of downloads. Try again in an hour."))
WRONG_CODES = Rate(
    "guesses", 100, 10 * MINUTE, phrase("Too many wrong codes. Try again in ten minutes.")
)
ADMIN_LOGINS = Rate("logins", 20, 10 * MINUTE, phrase("Too many logins. Try again in ten minutes."))


async def spend(rate: Rate, who: object, uses: int = 1) -> str:
    """Counts uses of a rate, across all workers, or refuses if none is left.

    Gives a receipt, with which `refund` takes back one use.
    """
    receipts = [secrets.token_urlsafe(6) for _ in range(uses)]
    if settings.RATE_LIMITS and not await live_store().hold(
        f"{rate.name}:{who}", receipts, rate.window_ms, rate.times
    ):
        raise Refused(Reason.RATE_LIMITED, rate.advice)
    return receipts[0]


async def refund(rate: Rate, who: object, receipt: str) -> None:
    await live_store().hold(f"{rate.name}:{who}", [receipt], 0)
