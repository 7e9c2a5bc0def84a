"""Ports that stay free while their servers are down."""

import socket


def reserve_port():
    """A bound socket. The kernel gives its port to nobody else, yet a server can listen there."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder
