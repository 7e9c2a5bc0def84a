"""A lean client of one server on loopback, which waits when it is told to."""

import asyncio
from collections import Counter
from typing import Any

import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.harness.machine import CannotMeasure

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Client:
    """Calls as one token, or as nobody, over as many connections as it has calls at once."""

    def __init__(self, port: int, token: str | None = None) -> None:
        self.port = port
        self.token = token
        self.answers: Counter[str] = Counter()
        """How often each status came."""
        self._idle: list[Stream] = []
        self._sockets: list[ClientConnection] = []

    @classmethod
    async def guest(cls, port: int) -> "Client":
        client = cls(port)
        client.token = (await client.call("/v1/guests", {}))["token"]
        return client

    async def send(self, path: str, body: object = None, method: str = "POST") -> tuple[int, bytes]:
        """A GET if there is no body. After a 429 or 503 it waits out `Retry-After`."""
        data = body if isinstance(body, bytes) else b"" if body is None else orjson.dumps(body)
        head = f"{'GET' if body is None else method} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        while self._idle and self._idle[-1][0].at_eof():  # the server closes those left unused
            self._idle.pop()[1].close()
        reader, writer = self._idle.pop() if self._idle else await self.open()
        try:
            writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
            status, headers, answer = await _read_response(reader)
        except BaseException:
            writer.transport.abort()
            raise
        self._idle.append((reader, writer))
        self.answers[str(status)] += 1
        if "retry-after" in headers and path != "/healthz":
            await asyncio.sleep(int(headers["retry-after"]))
        return status, answer

    async def call(self, path: str, body: object = None) -> Any:
        """Insists on success."""
        while (sent := await self.send(path, body))[0] == 429:
            pass
        if sent[0] >= 300:
            raise CannotMeasure(f"{path} answered {sent[0]}: {sent[1].decode()[:300]}")
        return orjson.loads(sent[1] or b"null")

    async def open(self) -> Stream:
        return await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)

    async def socket(self) -> ClientConnection:
        url = f"ws://127.0.0.1:{self.port}/v1/ws"
        socket = await connect(url, proxy=None, ping_interval=None, max_size=None, max_queue=None)
        self._sockets.append(socket)
        await ask(socket, type="hello", token=self.token)
        return socket

    def hang_up(self) -> None:
        while self._idle:
            self._idle.pop()[1].transport.abort()
        while self._sockets:
            self._sockets.pop().transport.abort()


async def ask(socket: ClientConnection, **message: object) -> Any:
    """Send a message and give its answer, with the `state` of the last update before it."""
    await socket.send(orjson.dumps({"id": 1, **message}), text=True)
    state = None
    while "id" not in (answer := orjson.loads(await socket.recv(decode=False))):
        state = answer.get("state", state)
    if answer.get("code") == "rate_limited":
        await asyncio.sleep(answer["retry_after"])
        return await ask(socket, **message)
    if answer["type"] == "error":
        raise CannotMeasure(f"`{message['type']}` was refused: {answer['detail']}")
    return {**answer, "state": state}


async def _read_response(reader: asyncio.StreamReader) -> tuple[int, dict[str, str], bytes]:
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().split("\r\n")[:-2]
    headers = dict(line.split(": ", 1) for line in lines)
    parts = [await reader.readexactly(int(headers.get("content-length", 0)))]
    while "transfer-encoding" in headers:
        size = int(await reader.readline(), 16)
        parts.append((await reader.readexactly(size + 2))[:-2])
        if not size:
            break
    return int(first.split()[1]), headers, b"".join(parts)
