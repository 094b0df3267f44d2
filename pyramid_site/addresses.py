"""The names and addresses by which this machine can be reached."""

import socket
from ipaddress import ip_address

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun")


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_wildcard(host: str) -> bool:
    return host in ("0.0.0.0", "::")  # noqa: S104


def machine_addresses() -> list[str]:
    """This machine's addresses, first the one that a friend on its network most likely reaches."""
    found = [
        (
            adapter.name.startswith(_VIRTUAL_ADAPTERS),
            ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]),
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    ]
    found.sort(key=lambda entry: (entry[1].is_link_local, entry[1].version, entry[0]))
    return [
        url_host(str(address))
        for _, address in found
        if not address.is_loopback and not (address.version == 6 and address.is_link_local)
    ]


def served_hosts(bound_host: str) -> list[str]:
    hosts = ["localhost", "127.0.0.1", "[::1]", url_host(bound_host)]
    if is_wildcard(bound_host):
        name = socket.gethostname()
        hosts += [*machine_addresses(), name, f"{name.partition('.')[0]}.local"]
    return hosts
