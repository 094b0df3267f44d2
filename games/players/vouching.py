"""Spares a socket the query that its page's request has only just made: does this cookie count?"""

from contextlib import ExitStack

from cachetools import TTLCache
from django.contrib.sessions.backends.base import SessionBase

from games import clock
from games.live.broadcasts import broadcasts
from games.runtime.worker import Part

SESSIONS_TOPIC = "sessions"
"""Announced whenever any cookie may have stopped counting."""

VOUCHED_MS = 5 * clock.SECOND
_MOST_KEPT = 10_000


class Vouchers:
    def __init__(self) -> None:
        self._checked_at: TTLCache[tuple[object, ...], int] = TTLCache(
            _MOST_KEPT, VOUCHED_MS / 1000
        )
        self._exits = ExitStack()
        self._changed = self._exits.enter_context(broadcasts().listen(SESSIONS_TOPIC))
        self._doubted_at = clock.monotonic_ms()

    def note(self, session: SessionBase, checked_at: int) -> None:
        """`checked_at` is from before SQL was asked."""
        self._checked_at[_claim_of(session)] = checked_at

    def vouch_for(self, session: SessionBase) -> bool:
        now = clock.monotonic_ms()
        if self._changed.is_set():
            self._changed.clear()
            self._doubted_at = now
        return self._checked_at.get(_claim_of(session), -1) > max(
            self._doubted_at, now - VOUCHED_MS
        )

    async def close(self) -> None:
        self._exits.close()


def _claim_of(session: SessionBase) -> tuple[object, ...]:
    return session.get("player"), session.get("serial", 0), session.get("device")


vouchers = Part(Vouchers, Vouchers.close)
