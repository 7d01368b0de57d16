"""Which addresses a webhook may be sent to. Nothing here opens a connection."""

import socket
from collections.abc import Callable, Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from eventlog.refusals import BadValue

Resolver = Callable[[str], Sequence[str]]
_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")


class Barred(Exception):
    """The target may not be connected to."""


def read_url(typed: str) -> httpx.URL:
    try:
        url = httpx.URL(typed.strip())
        if url.scheme in ("http", "https") and url.host and not url.userinfo and 0 < (url.port or 80) < 2**16:
            return url
    except (httpx.InvalidURL, ValueError):
        pass
    raise BadValue("bad_url", "A webhook's address begins with http:// or https://, and holds no name or password.")


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def _reached_by(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one only wraps."""
    if isinstance(address, IPv4Address):
        return address
    return (
        IPv4Address(address.packed[-4:]) if address in _NAT64 else address.ipv4_mapped or address.sixtofour or address
    )


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    return address.is_global and not address.is_multicast and (address.version == 4 or address in _GLOBAL_IPV6)


def addresses_for(host: str, allowed: Iterable[str], resolver: Resolver) -> Sequence[str]:
    """Where to connect. The caller uses these very addresses, so a name cannot change its answer in between."""
    networks, found = [ip_network(each, strict=False) for each in allowed], resolver(host)
    for address in (_reached_by(ip_address(each)) for each in found):
        if not _is_public(address) and not any(address in network for network in networks):
            raise Barred(f"{address} is not a public address. The operator can allow it in KERFLIP_WEBHOOK_NETWORKS.")
    return found
