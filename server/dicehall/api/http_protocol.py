"""uvicorn's HTTP protocol, with bounds, and ignoring offers to upgrade to anything but a socket."""

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024
MAX_PIPELINED = 64


class _OverLimit(Exception):
    """Raised in a parser's callback, it ends as a 400."""


class HttpProtocol(HttpToolsProtocol):
    """Java's client and `curl --http2` send `Upgrade: h2c`, which a server may ignore.

    The parser stops at the end of such a request's head and would drop its body. So the head is
    parsed again without the offer.
    """

    _head_size: int | None = None
    """The bytes that came while a head was unfinished. The parser would keep any number."""

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        if self._head_size is not None:
            self._head_size += len(data)
        try:
            while data:
                data = self._feed(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        else:
            if (self._head_size or 0) > MAX_HEAD:
                self.send_400_response("The request's head is over the limit of 64 KiB.")

    def _feed(self, data: bytes) -> bytes:
        """Parse the bytes, and give those that have to be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
                # The parser refers to its protocol, and such a cycle would wait for the collector.
                del self.parser
            elif self._ignores_upgrade():
                return self._begin_again() + data[int(upgrade.args[0]) :]
        return b""

    def _ignores_upgrade(self) -> bool:
        offered = self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT"
        return offered and not self._should_upgrade()

    def _begin_again(self) -> bytes:
        """Make a new parser, and give the present request's head without its offer."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            raise _OverLimit
        self._head_size = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_size = None
        if not self._ignores_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._ignores_upgrade():
            super().on_message_complete()
