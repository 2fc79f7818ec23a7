"""Parsing and checks of `ADDRESS:PORT` values."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_network
from typing import NamedTuple

MAX_PORT = 65535

_SOCKET_ADDRESS_PATTERN = re.compile(
    r"(?:(?P<ipv4>[0-9.]{7,15})|\[(?P<ipv6>[0-9A-Fa-f:.]{2,45}(?:%[0-9]{1,9})?)\])"
    r":(?P<port>[0-9]{1,5})"
)
_PRIVATE_NETWORKS = tuple(
    ip_network(network)
    for network in (
        *("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"),  # RFC 1918 and ULA
        *("127.0.0.0/8", "::1/128"),  # loopback
        *("169.254.0.0/16", "fe80::/10"),  # link-local
        "100.64.0.0/10",  # shared address space, which Tailscale uses
    )
)


class SocketAddress(NamedTuple):
    """An IP address and a UDP port."""

    ip_address: IPv4Address | IPv6Address
    port: int

    def __str__(self) -> str:
        """Return the canonical `ADDRESS:PORT`, with an IPv6 address in brackets."""
        host = f"[{self.ip_address}]" if self.ip_address.version == 6 else self.ip_address
        return f"{host}:{self.port}"


def parse_socket_address(text: str) -> SocketAddress | None:
    """Parse the `ADDRESS:PORT` in `text`. Return None unless it is a valid unicast destination."""
    if not (match := _SOCKET_ADDRESS_PATTERN.fullmatch(text)):
        return None
    try:
        address = IPv4Address(match["ipv4"]) if match["ipv4"] else IPv6Address(match["ipv6"])
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    port = int(match["port"])
    if address.is_unspecified or address.is_multicast or not 0 < port <= MAX_PORT:
        return None
    return SocketAddress(address, port)


def get_bind_error(port: int) -> OSError | None:
    """Return the error of binding the UDP `port` on every IPv4 interface, or None if it is free."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind(("", port))
    except OSError as error:
        return error
    return None


def is_private_address(text: str) -> bool:
    """Return whether `text` is a valid `ADDRESS:PORT` that local mode may dial or accept."""
    parsed = parse_socket_address(text)
    return parsed is not None and any(parsed.ip_address in network for network in _PRIVATE_NETWORKS)
