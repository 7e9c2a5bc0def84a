"""A stretch of network, whose connections can be cut, and whose directions can be blocked apart.

With several ports to choose from, it is a load balancer with no stickiness.
"""

import asyncio
from contextlib import suppress


class _End(asyncio.Protocol):
    """One side of a connection. What it receives, and then its closing, go to the other side."""

    def __init__(self, direction, blocked, made=None):
        self.other = None
        self.held = b""
        self._direction = direction
        self._blocked = blocked
        self._made = made
        self._ended = False

    def connection_made(self, transport):
        self.transport = transport
        if self._made:
            self._made(self)

    def data_received(self, data):
        self.held += data
        self.pass_on()

    def connection_lost(self, error):
        self._ended = True
        self.pass_on()

    def pass_on(self):
        if self.other is None or self._direction in self._blocked:
            return
        onward, data, self.held = self.other.transport, self.held, b""
        if data and not onward.is_closing():
            onward.write(data)
        if self._ended:
            onward.close()


class Relay:
    def __init__(self, ports, chance):
        self.ports = ports
        self._chance = chance
        self._blocked = set()
        self._clients = []
        self._connecting = set()

    async def __aenter__(self):
        self._server = await asyncio.get_running_loop().create_server(
            lambda: _End("requests", self._blocked, self._accepted), "127.0.0.1", 0
        )
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await asyncio.gather(*self._connecting)
        self.cut(1)
        await asyncio.sleep(0)

    def cut(self, share):
        """Drop this share of the connections, with whatever is on its way through them."""
        for client in self._clients:
            if self._chance.random() < share:
                _abort(client)
        self._forget_closed()

    def block(self, direction):
        """No `requests`, or no `answers`, pass, not even a closing. Neither side is told."""
        self._blocked.add(direction)

    def holds_anything(self):
        return any(end.held for client in self._clients for end in _ends(client))

    def heal(self, *, deliver):
        """What was held either arrives late, or is lost together with its connection."""
        self._blocked.clear()
        for client in self._clients:
            if not deliver and any(end.held for end in _ends(client)):
                _abort(client)
            for end in _ends(client):
                end.pass_on()
        self._forget_closed()

    def _forget_closed(self):
        self._clients = [
            client
            for client in self._clients
            if not all(end.transport.is_closing() for end in _ends(client))
        ]

    def _accepted(self, client):
        self._clients.append(client)
        task = asyncio.create_task(self._connect(client))
        self._connecting.add(task)
        task.add_done_callback(self._connecting.discard)

    async def _connect(self, client):
        loop = asyncio.get_running_loop()
        for port in self._chance.sample(self.ports, len(self.ports)):
            with suppress(ConnectionError):
                _, server = await loop.create_connection(
                    lambda: _End("answers", self._blocked), "127.0.0.1", port
                )
                client.other, server.other = server, client
                if client not in self._clients:
                    self._clients.append(client)
                client.pass_on()
                server.pass_on()
                return
        client.transport.abort()


def _ends(client):
    return filter(None, (client, client.other))


def _abort(client):
    for end in _ends(client):
        end.transport.abort()
