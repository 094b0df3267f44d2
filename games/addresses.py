"""Network addresses: whom a limit counts against, and where a link for a friend should point."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def network_of(address: str) -> str:
    """One IPv4 address, or the /64 from which one IPv6 subscriber picks addresses at will."""
    with suppress(ValueError):
        parsed = ip_address(address)
        if isinstance(parsed, IPv6Address):
            return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def client_network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def public_url(request: HttpRequest, path: str) -> str:
    """A link that works on another device, even when this one came in by localhost."""
    if settings.SITE_URL:
        return f"{settings.SITE_URL}{path}"
    here = urlsplit(request.build_absolute_uri(path))
    if settings.LAN_ADDRESS and here.hostname in (*LOOPBACK_HOSTS, "0.0.0.0"):  # noqa: S104
        here = here._replace(netloc=f"{settings.LAN_ADDRESS}:{here.port or 80}")
    return here.geturl()
