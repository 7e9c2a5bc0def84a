"""A transport for httpx that does only what loopback needs, at a fraction of the cost.

The suite makes tens of thousands of requests, and httpx's own pool was most of their time.
"""

import asyncio
import select

import httptools
import httpx


class _Connection(asyncio.Protocol):
    closed = False

    def connection_made(self, transport):
        self.transport = transport
        self._parser = httptools.HttpResponseParser(self)
        self._answer = None

    def exchange(self, request, body):
        self._headers, self._body, self._head_only = [], [], request.method == "HEAD"
        self._answer = asyncio.get_running_loop().create_future()
        start = b"%s %s HTTP/1.1\r\n" % (request.method.encode(), request.url.raw_path)
        headers = b"".join(b"%s: %s\r\n" % header for header in request.headers.raw)
        self.transport.write(start + headers + b"\r\n" + body)
        return self._answer

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_header(self, name, value):
        self._headers.append((name, value))

    def on_headers_complete(self):
        if self._head_only:
            self.on_message_complete()

    def on_body(self, chunk):
        self._body.append(chunk)

    def on_message_complete(self):
        if self._head_only or not self._parser.should_keep_alive():
            self.close()
        if not self._answer.done():
            status, body = self._parser.get_status_code(), httpx.ByteStream(b"".join(self._body))
            self._answer.set_result(httpx.Response(status, headers=self._headers, stream=body))

    def connection_lost(self, error):
        self.closed = True
        if self._answer is not None and not self._answer.done():
            self._answer.set_exception(httpx.ReadError("the server hung up without an answer"))

    def close(self):
        self.closed = True
        self.transport.abort()


class PlainHttp(httpx.AsyncBaseTransport):
    def __init__(self, port):
        self._port = port
        self._idle = []
        self._all = []

    async def handle_async_request(self, request):
        body = await request.aread()
        if "transfer-encoding" in request.headers:
            body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)
        connection = await self._connection()
        try:
            async with asyncio.timeout(request.extensions["timeout"]["read"]):
                response = await connection.exchange(request, body)
        except TimeoutError:
            connection.close()
            raise httpx.ReadTimeout("no answer in time") from None
        self._idle.append(connection)
        return response

    async def _connection(self):
        while self._idle:
            if not (connection := self._idle.pop()).closed and not _hung_up(connection):
                return connection
        try:
            loop = asyncio.get_running_loop()
            _, connection = await loop.create_connection(_Connection, "127.0.0.1", self._port)
        except OSError as error:
            raise httpx.ConnectError(str(error)) from None
        self._all.append(connection)
        return connection

    async def aclose(self):
        for connection in self._all:
            connection.close()
        await asyncio.sleep(0)


def _hung_up(connection):
    """An idle connection has nothing to read, unless it is the server's goodbye."""
    poll = select.poll()
    poll.register(connection.transport.get_extra_info("socket"), select.POLLIN)
    return bool(poll.poll(0))
