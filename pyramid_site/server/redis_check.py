"""Checks at start-up that Redis will do all that the site asks of it."""

from urllib.parse import urlsplit

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from pyramid_site.environment import StartupError


def require_redis() -> None:
    if not settings.REDIS_URL:
        return
    client = redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=3, socket_connect_timeout=3, retry=Retry(NoBackoff(), 0)
    )
    try:
        with client:
            client.ping()
    except redis.RedisError as error:
        url = urlsplit(settings.REDIS_URL)
        where = url.netloc.rpartition("@")[2] or url.path
        raise StartupError(f"Cannot reach Redis at {where} (REDIS_URL): {error}") from None
