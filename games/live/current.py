"""The live store that the settings choose."""

from django.conf import settings

from games.live.on_redis.store import RedisStore
from games.live.sqlite_store import SqliteStore
from games.live.store import LiveStore
from games.runtime.worker import Part

redis_store = Part(
    lambda: RedisStore(settings.REDIS_URL, settings.CLUSTER_NODES_PATH), RedisStore.close
)
_sqlite_store = Part(lambda: SqliteStore(settings.SQLITE_STORE_PATH), SqliteStore.close)


def live_store() -> LiveStore:
    return redis_store() if settings.REDIS_URL else _sqlite_store()
