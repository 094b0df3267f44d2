"""Whom a limit counts against, for a visitor who is not a player yet."""

from contextlib import suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.http import HttpRequest


def network_of(address: str) -> str:
    """One IPv4 address, or the /64 from which one IPv6 subscriber picks addresses at will."""
    with suppress(ValueError):
        parsed = ip_address(address)
        if isinstance(parsed, IPv6Address):
            return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


def client_network(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))
