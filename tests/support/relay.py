"""A stretch of bad network between a client and a real server, whose faults a test picks."""

import asyncio
import json
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.requests = []
        """The head of each HTTP request, with the time at which it came."""
        self.canned = []
        """Answers to give in the server's place, one to a request."""
        self.answers_to_lose = 0
        self.losing = b"HTTP/1.1"
        """What marks an answer that is to be lost, with its link."""
        self.refusing = False
        self._target = port
        self._writers = set()
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    def answer(self, status, body, **headers):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        fields = {"Content_Length": len(content), **headers}
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
        self.canned.append(
            f"HTTP/1.1 {status} X\r\nConnection: close\r\n{lines}\r\n".encode() + content
        )

    async def _link(self, from_client, to_client):
        self._links.add(asyncio.current_task())
        ends = [to_client]
        with suppress(OSError):
            if not self.refusing:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
                ends.append(to_server)
                self._writers.update(ends)
                pumps = [
                    asyncio.create_task(self._up(from_client, to_server, to_client)),
                    asyncio.create_task(self._down(from_server, to_client)),
                ]
                await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
                for pump in pumps:
                    pump.cancel()
                await asyncio.gather(*pumps, return_exceptions=True)
        for end in ends:
            self._writers.discard(end)
            end.close()

    async def _up(self, from_client, to_server, to_client):
        while chunk := await from_client.read(65536):
            if b" HTTP/1.1\r\n" in chunk:
                self.requests.append((chunk.decode("latin-1"), asyncio.get_running_loop().time()))
                if self.canned:
                    to_client.write(self.canned.pop(0))
                    while await from_client.read(65536):
                        pass
                    return
            to_server.write(chunk)

    async def _down(self, from_server, to_client):
        while chunk := await from_server.read(65536):
            if self.answers_to_lose and self.losing in chunk:
                self.answers_to_lose -= 1
                return
            to_client.write(chunk)
