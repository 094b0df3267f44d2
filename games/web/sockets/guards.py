"""What a socket must pass: its origin, the number open, and the rate of its messages."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from time import monotonic

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from games import limits
from games.refusals import Reason, Refused
from games.runtime.worker import Part
from games.web.wrong_address import wrong_host, wrong_origin

_open_sockets: Part[Counter[int | str]] = Part(Counter)


def origin_refusal(headers: Mapping[bytes, bytes], scheme: str) -> Refused | None:
    """Compares scheme, host and port. Only a program, never a web page, can omit the origin."""
    origin = headers.get(b"origin", b"").decode("latin-1").lower()
    if not origin:
        return None
    host = headers.get(b"host", b"").decode("latin-1").lower()
    own = settings.SITE_URL or f"{'https' if scheme == 'wss' else 'http'}://{host}"
    if origin != own:
        return wrong_origin(origin, own)
    if settings.SITE_URL or validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return None
    return wrong_host(host)


@contextmanager
def counted_socket(player_id: int | None, network: str) -> Iterator[None]:
    who, counts = player_id or network, _open_sockets()
    limit = limits.SOCKETS_PER_PLAYER if player_id else limits.SOCKETS_PER_ADDRESS
    if settings.RATE_LIMITS and counts[who] >= limit:
        raise Refused(Reason.RATE_LIMITED, "Too many pages are open at once. Close a few tabs.")
    counts[who] += 1
    try:
        yield
    finally:
        counts[who] -= 1
        if not counts[who]:
            del counts[who]


class Allowance:
    """A token bucket: `burst` uses at once, and after that `per_second`."""

    __slots__ = ("_burst", "_counted_at", "_left", "_per_second")

    def __init__(self, per_second: int, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left: float = burst
        self._counted_at = monotonic()

    def spend(self) -> bool:
        now = monotonic()
        earned = (now - self._counted_at) * self._per_second
        self._left, self._counted_at = min(self._left + earned, self._burst) - 1, now
        return self._left >= 0
