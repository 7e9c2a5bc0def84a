"""A load balancer with no stickiness, whose connections can be cut."""

import asyncio
from contextlib import suppress


class _End(asyncio.Protocol):
    other = None

    def __init__(self, made=None):
        self._made = made

    def connection_made(self, transport):
        self.transport = transport
        self.early = b""
        if self._made:
            self._made(self)

    def data_received(self, data):
        if self.other is None:
            self.early += data
        elif not self.other.transport.is_closing():
            self.other.transport.write(data)

    def connection_lost(self, error):
        if self.other is not None:
            self.other.transport.close()

    def join(self, other):
        self.other = other
        if self.early:
            self.data_received(self.early)
        if self.transport.is_closing():
            other.transport.close()


class Relay:
    def __init__(self, ports, chance):
        self._ports = ports
        self._chance = chance
        self._clients = []
        self._connecting = set()

    async def __aenter__(self):
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: _End(self._accepted), "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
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
                for end in filter(None, (client, client.other)):
                    end.transport.abort()
        self._clients = [each for each in self._clients if not each.transport.is_closing()]

    def _accepted(self, client):
        self._clients.append(client)
        task = asyncio.create_task(self._connect(client))
        self._connecting.add(task)
        task.add_done_callback(self._connecting.discard)

    async def _connect(self, client):
        loop = asyncio.get_running_loop()
        for port in self._chance.sample(self._ports, len(self._ports)):
            with suppress(ConnectionError):
                _, node = await loop.create_connection(_End, "127.0.0.1", port)
                client.join(node)
                node.join(client)
                return
        client.transport.abort()
