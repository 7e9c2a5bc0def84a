"""Which address a request counts against."""

import re
from collections.abc import Sequence
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

# Some proxies write `192.0.2.1:4711` or `[2001:db8::1]:4711`.
_WITH_PORT = re.compile(r"([\d.]+):\d+|\[(.+)\](?::\d+)?")


def client_address(peer: str, forwarded_for: Sequence[str], trusted_proxies: str) -> str:
    """The nearest address that is not a trusted proxy. An IPv6 client is known by its /64."""
    if (address := _parse(peer)) is None:
        return peer
    hops = [hop for header in forwarded_for for hop in header.split(",")]
    while hops and any(address in network for network in _networks(trusted_proxies)):
        if (earlier := _parse(hops.pop())) is None:
            break
        address = earlier
    return str(address if address.version == 4 else IPv6Network((int(address), 64), strict=False))


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if found := _WITH_PORT.fullmatch(text):
        text = found[1] or found[2]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


@cache
def _networks(text: str) -> list[IPv4Network | IPv6Network]:
    return [ip_network(each, strict=False) for each in text.replace(",", " ").split()]
