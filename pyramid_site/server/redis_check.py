"""Checks at start-up that Redis is there, and will do all that the site asks of it."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.conf import settings
from redis.asyncio import Redis
from redis.exceptions import RedisError, ResponseError

from games.clock import MINUTE
from games.live.current import redis_store
from games.live.on_redis.connecting import TIMEOUT_SECONDS, address_of, pool_for
from games.live.on_redis.relay import channel_prefix
from games.live.on_redis.store import RedisStore
from games.live.store import Agenda, Append, StoreUnavailable
from pyramid_site.data.connecting import in_live_store
from pyramid_site.environment import StartupError, warn

logger = logging.getLogger(__name__)

_RIGHTS = "The user needs at least: ~pyramid:* &pyramid:* +@all -@dangerous +info"
# What Redis says when it will go on refusing. A full Redis or a failover is no reason not to start.
_LASTING_CAUSES = ("permission", "can't run", "can't access", "can't publish", "ACL", "CROSSSLOT")


def require_redis() -> None:
    """Checks only that Redis answers, which is enough for a backup or a restore."""
    _check(lambda store: store.now())


def require_working_redis() -> None:
    """Checks that Redis allows each kind of operation that a worker uses."""
    _check(_try_everything)


def _check(trial: Callable[[RedisStore], Awaitable[object]]) -> None:
    if not settings.REDIS_URL:
        return
    logging.disable(logging.WARNING)  # The store's own warnings would only repeat the error.
    try:
        in_live_store(settings.REDIS_URL, lambda: trial(redis_store()))
    except (StoreUnavailable, RedisError, OSError) as error:
        cause = error.cause if isinstance(error, StoreUnavailable) else str(error) or "no answer"
        raise StartupError(_explain(cause)) from None
    finally:
        logging.disable(logging.NOTSET)


def _explain(cause: str) -> str:
    where = f"Redis at {address_of(settings.REDIS_URL)} (REDIS_URL)"
    if "READONLY" in cause:
        return f"{where} is a read-only replica. Name its primary."
    if "SELECT is not allowed" in cause:
        return f"{where} is a cluster, which has only database 0. Take the number off the URL."
    if _is_lasting(cause):
        return f"{where} refuses the site: {cause.rstrip('.')}. {_RIGHTS}"
    return f"Cannot reach {where}: {cause}"


def _is_lasting(cause: str) -> bool:
    return any(words in cause for words in _LASTING_CAUSES)


async def _try_everything(store: RedisStore) -> None:
    await store.is_sound()
    await store.publish([channel_prefix(store.url) + "check"], "")
    prefix = (await store.router.one_prefix_each())[0]
    client = Redis.from_pool(pool_for(store.url, store.router.address_for(prefix)))
    async with asyncio.timeout(TIMEOUT_SECONDS), client:
        await _try_listening(client, channel_prefix(store.url))
        await _warn_of_eviction(client)
    try:
        await _try_a_record(store)
    except StoreUnavailable as error:
        if _is_lasting(error.cause):
            raise


async def _try_listening(client: Redis, channel: str) -> None:
    async with client.pubsub() as channels:
        await channels.subscribe(channel)
        await channels.get_message(timeout=None)


async def _warn_of_eviction(client: Redis) -> None:
    with suppress(ResponseError):  # The user may lack INFO.
        memory = await client.info("memory")
        if memory.get("maxmemory") and memory.get("maxmemory_policy", "").startswith("allkeys"):
            warn("When Redis is full it will drop games. Set its maxmemory-policy to noeviction.")


async def _try_a_record(store: RedisStore) -> None:
    """If this process dies half-way, a worker clears the record away."""
    key, due = f"check:{secrets.token_hex(8)}", await store.now() + MINUTE
    await store.hold(key, ["member"], 0, limit=1)
    await store.holders(key)
    await store.create(key, "first", due)
    try:
        await store.append(Append(key, 0, "entry", header="second"))
        await store.read({key: 0})
        await store.scheduled(Agenda.RESULTS)
    finally:
        await store.delete(key)
