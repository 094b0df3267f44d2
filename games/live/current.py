"""The live store that the settings choose."""

from django.conf import settings

from games.concurrency import per_loop
from games.live.embedded import EmbeddedStore
from games.live.redis_store import RedisStore
from games.live.store import LiveStore


@per_loop
def live_store() -> LiveStore:
    if settings.REDIS_URL:
        return RedisStore(settings.REDIS_URL)
    return EmbeddedStore(settings.EMBEDDED_STORE_PATH)
