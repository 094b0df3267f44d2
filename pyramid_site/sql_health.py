"""Finds out whether the database takes writes, which a full disk and a standby do not."""

from cachetools import TTLCache
from django.contrib.sessions.models import Session

from games import clock
from games.runtime.sql import sql
from games.runtime.worker import Part

# The trial write is a session row. This key is too short to be an admin's, and it expires at once.
_KEY = "healthz"
# As much as saving a result writes, because a full disk may still take a smaller write.
_BYTES = 65_536
_TRUSTED_SECONDS = 1

_lately_written: Part[TTLCache[str, None]] = Part(lambda: TTLCache(1, _TRUSTED_SECONDS))


async def require_writable_sql() -> None:
    """Anyone can ask for `/healthz`, so this writes at most once a second, and otherwise reads."""
    if _KEY in _lately_written():
        await sql(Session.objects.exists)()
    else:
        await sql(_write)()
        _lately_written()[_KEY] = None


def _write() -> None:
    # The data is new each time, because SQLite skips a page that has not changed.
    stamp = str(clock.now_ms())
    row = Session(_KEY, stamp * (_BYTES // len(stamp)), clock.now())
    Session.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["session_key"],
        update_fields=["session_data", "expire_date"],
    )
