"""Opens connections to the Redis that a URL names, or to another node of its cluster."""

from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

TIMEOUT_SECONDS = 3


def address_of(url: str) -> str:
    """`host:port` or a socket's path, with no password."""
    parts = urlsplit(url)
    return parts.netloc.rpartition("@")[2] or parts.path


def cause_of(error: Exception) -> str:
    """Why a connection failed, for the log. A timeout has no text of its own."""
    return str(error) or f"no answer in {TIMEOUT_SECONDS} seconds"


def pool_for(url: str, address: str) -> ConnectionPool:
    """Connections to `address`, with the URL's user, password and options."""
    if address != address_of(url):
        parts = urlsplit(url)
        user, at, _ = parts.netloc.rpartition("@")
        url = parts._replace(netloc=f"{user}{at}{address}").geturl()
    # No retries: a call that failed may have run, and only its caller knows what to do then.
    pool = ConnectionPool.from_url(url, retry=Retry(NoBackoff(), 0), socket_timeout=None)
    pool.connection_kwargs["decode_responses"] = False  # Whatever the URL asks for.
    return pool
