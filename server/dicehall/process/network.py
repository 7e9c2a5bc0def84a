"""The addresses at which this machine can be reached. Finding them sends nothing."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address

# Bridges of containers and virtual machines, and tunnels: a phone in the room reaches none of them.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "cni")
_TUNNELS = ("tun", "tap", "utun", "wg", "tailscale", "zt")
_HOME_NETWORKS = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def own_url(host: str, port: int) -> str:
    """The address to open on this machine, given the one that the server is bound to."""
    address = ip_address(host)
    if address.is_unspecified:
        host = "127.0.0.1" if address.version == 4 else "::1"
    return f"http://{host}:{port}" if address.version == 4 else f"http://[{host}]:{port}"


def lan_url(host: str, port: int) -> str | None:
    """The address for the local network, if the server listens on every interface."""
    if not ip_address(host).is_unspecified:
        return None
    address = likeliest(_interfaces())
    return None if address is None else f"http://{address}:{port}"


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str | None:
    """Of these interfaces' names and addresses, the address that neighbours would use."""
    ranked = []
    for name, text in interfaces:
        address = IPv4Address(text)
        if not address.is_loopback and not address.is_link_local:
            virtual = name.lower().startswith(_VIRTUAL + _TUNNELS)
            ranked.append((virtual, [address not in each for each in _HOME_NETWORKS], text))
    return min(ranked)[-1] if ranked else None


def _interfaces() -> list[tuple[str, str]]:
    import psutil

    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        (name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name not in down
    ]
