"""The address that people should type, or scan, to reach this server."""

import ipaddress
import socket

import ifaddr


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server(
        (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
    )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses on its networks, the likeliest to be a hall's Wi-Fi first."""
    found = [(adapter.name, ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return rank_addresses(found)


def rank_addresses(found: list[tuple[str, str]]) -> list[str]:
    def unlikeliness(each: tuple[str, str]) -> tuple[bool, ...]:
        adapter, address = each
        virtual = adapter.startswith(("docker", "br-", "virbr", "veth", "vmnet", "vbox", "tun", "utun", "wg"))
        return virtual, ipaddress.ip_address(address).is_link_local, not address.startswith("192.168.")

    return [address for _, address in sorted(found, key=unlikeliness) if not ipaddress.ip_address(address).is_loopback]


def urls_for(host: str, port: int) -> list[str]:
    hosts = (network_addresses() or ["127.0.0.1"]) if host in ("0.0.0.0", "::") else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]
