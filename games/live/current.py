"""The live store that the settings choose."""

from django.conf import settings

from games.live.redis_store import RedisStore
from games.live.sqlite_store import SqliteStore
from games.live.store import LiveStore
from games.runtime.tasks import per_loop


@per_loop
def live_store() -> LiveStore:
    if settings.REDIS_URL:
        return RedisStore(settings.REDIS_URL)
    return SqliteStore(settings.SQLITE_STORE_PATH)
