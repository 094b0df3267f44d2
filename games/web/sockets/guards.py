"""What a socket must pass: its origin, the number open, and the rate of its messages."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import monotonic

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games import limits
from games.refusals import Reason, Refused

_open_sockets: Counter[int | str] = Counter()


def is_own_origin(headers: Mapping[bytes, bytes], scheme: str) -> bool:
    """Compares scheme, host and port. Only a program, never a web page, can omit the origin."""
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    if not origin:
        return True
    if settings.SITE_URL:
        return bool(origin == settings.SITE_URL)
    host = headers.get(b"host", b"").decode("latin-1").lower()
    is_served = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_served and origin == f"{'https' if scheme == 'wss' else 'http'}://{host}"


@contextmanager
def counted_socket(player_id: int | None, network: str) -> Iterator[None]:
    who = player_id or network
    limit = limits.SOCKETS_PER_PLAYER if player_id else limits.SOCKETS_PER_ADDRESS
    if settings.RATE_LIMITS and _open_sockets[who] >= limit:
        raise Refused(Reason.RATE_LIMITED, "Too many pages are open at once. Close a few tabs.")
    _open_sockets[who] += 1
    try:
        yield
    finally:
        _open_sockets[who] -= 1
        if not _open_sockets[who]:
            del _open_sockets[who]


class MessageAllowance:
    """A token bucket, deep enough for the moves that a reconnecting player has queued."""

    __slots__ = ("_counted_at", "_is_limited", "_left")

    def __init__(self) -> None:
        self._left: float = limits.MESSAGE_BURST
        self._counted_at = monotonic()
        self._is_limited: bool = settings.RATE_LIMITS

    def spend(self) -> None:
        if self._is_limited:
            now = monotonic()
            earned = (now - self._counted_at) * limits.MESSAGES_PER_SECOND
            self._left, self._counted_at = min(self._left + earned, limits.MESSAGE_BURST) - 1, now
            if self._left < 0:
                raise Refused(Reason.RATE_LIMITED, "Messages are coming too fast.")
