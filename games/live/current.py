"""The live store that the settings choose."""

from django.conf import settings

from games.live.redis_store import RedisStore
from games.live.sqlite_store import SqliteStore
from games.live.store import LiveStore
from games.runtime.worker import Part


def _open() -> LiveStore:
    if settings.REDIS_URL:
        return RedisStore(settings.REDIS_URL)
    return SqliteStore(settings.SQLITE_STORE_PATH)


live_store = Part(_open, lambda store: store.close())
