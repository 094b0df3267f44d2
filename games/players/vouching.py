"""Remembers which cookies SQL has just confirmed, so that a page's socket need not ask again."""

from contextlib import ExitStack

from cachetools import LRUCache
from django.contrib.sessions.backends.base import SessionBase

from games import clock
from games.live.broadcasts import broadcasts
from games.runtime.worker import Part

SESSIONS_TOPIC = "sessions"
"""Announced whenever any cookie may have stopped counting."""

VOUCHED_MS = 5 * clock.SECOND
_MOST_KEPT = 2000  # About as many requests as a worker can answer in that time.


class Vouchers:
    def __init__(self) -> None:
        self._checked_at: LRUCache[tuple[object, ...], int] = LRUCache(_MOST_KEPT)
        self._exits = ExitStack()
        self._changed = self._exits.enter_context(broadcasts().listen(SESSIONS_TOPIC))
        self._doubted_at = clock.monotonic_ms()

    def note(self, session: SessionBase, checked_at: int) -> None:
        """Notes that the cookie counted. `checked_at` is the time just before SQL was asked."""
        self._checked_at[_claim_of(session)] = checked_at

    def vouch_for(self, session: SessionBase) -> bool:
        """Whether the cookie was confirmed lately, and no session has changed since."""
        now = clock.monotonic_ms()
        if self._changed.is_set():
            self._changed.clear()
            self._doubted_at = now
        checked_at = self._checked_at.get(_claim_of(session), -1)
        return checked_at > self._doubted_at and now - checked_at < VOUCHED_MS

    async def close(self) -> None:
        self._exits.close()


def _claim_of(session: SessionBase) -> tuple[object, ...]:
    return session.get("player"), session.get("serial", 0), session.get("device")


vouchers = Part(Vouchers, Vouchers.close)
