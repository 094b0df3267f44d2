"""Finds out whether the database takes writes, which a full disk and a standby do not."""

from cachetools import TTLCache
from django.contrib.sessions.models import Session

from games import clock
from games.runtime.sql import sql
from games.runtime.worker import Part

# Too short to be an admin's session, and expired as soon as it is written.
_KEY = "healthz"
# As much as saving a result touches. A full disk may have room left for less.
_BYTES = 65_536
_TRUSTED_SECONDS = 1

_lately_written: Part[TTLCache[str, None]] = Part(lambda: TTLCache(1, _TRUSTED_SECONDS))


async def require_writable_sql() -> None:
    """Anyone may ask, so a flood of checks gets one write a second and otherwise reads."""
    if _KEY in _lately_written():
        await sql(Session.objects.exists)()
    else:
        await sql(_write)()
        _lately_written()[_KEY] = None


def _write() -> None:
    # New each time, because SQLite skips a page that has not changed.
    stamp = str(clock.now_ms())
    row = Session(_KEY, stamp * (_BYTES // len(stamp)), clock.now())
    Session.objects.bulk_create(
        [row],
        update_conflicts=True,
        unique_fields=["session_key"],
        update_fields=["session_data", "expire_date"],
    )
