"""Which addresses a delivery may go to. Nothing here touches the network."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Some versions of Python take these for global. The last is a cloud's door to its own hosts.
_ALSO_PRIVATE = [
    ip_network(text) for text in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20", "168.63.129.16")
]


def networks(setting: str) -> list[Network]:
    return [ip_network(text, strict=False) for text in setting.replace(",", " ").split()]


def may_reach(text: str, allowed: Sequence[Network]) -> bool:
    """Whether an address is on the public internet, or in a network that the operator allows."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return _is_public(address) or any(address in network for network in allowed)


def _is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        # These two forms carry an IPv4 address, which is where the packets end up.
        if address in _NAT64:
            return _is_public(IPv4Address(address.packed[-4:]))
        if address.sixtofour is not None:
            return _is_public(address.sixtofour)
        if address not in _GLOBAL_UNICAST or address.scope_id is not None:
            return False
    listed = any(address in network for network in _ALSO_PRIVATE)
    return address.is_global and not address.is_multicast and not listed
