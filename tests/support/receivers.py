"""Receivers of webhooks and of pushes, on loopback."""

import asyncio
import base64
import json
import secrets
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from sqlalchemy import func, select

from dicehall.storage.tables.deliveries import deliveries
from tests.support.wire import PATIENCE, eventually

LOOPBACK = "127.0.0.1/32"
HANG = "hang"


class Posted(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """Gives each of `answers` in turn, a status or `HANG`, and from then on `status`."""

    def __init__(self, *answers, status=204):
        self.answers = deque(answers)
        self.status = status
        self.posted = asyncio.Queue()
        self.connections = 0
        self._tasks = set()

    async def start(self, tls=None):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls)
        self.port = self._server.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/hook"
        return self

    async def next(self):
        return await asyncio.wait_for(self.posted.get(), PATIENCE)

    async def _serve(self, reader, writer):
        self.connections += 1
        self._tasks.add(asyncio.current_task())
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            request, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (e.split(": ", 1) for e in lines)}
            body = await reader.readexactly(int(headers["content-length"]))
            answer = self.answers.popleft() if self.answers else self.status
            self.posted.put_nowait(Posted(request.split()[1], headers, body))
            if answer != HANG:
                head = f"HTTP/1.1 {answer} Answer\r\nLocation: {self.url}/on\r\nContent-Length: 0"
                writer.write(f"{head}\r\n\r\n".encode())
            await reader.read()
        writer.transport.abort()

    async def close(self):
        self._server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)


@pytest.fixture
async def listen():
    """`await listen(*answers)` starts a `Receiver`."""
    started = []

    async def start(*answers, tls=None, **options):
        started.append(await Receiver(*answers, **options).start(tls))
        return started[-1]

    yield start
    for receiver in started:
        await receiver.close()


async def waiting(server):
    count = select(func.count()).select_from(deliveries)
    return await server.db.read(lambda conn: conn.scalar(count))


async def all_sent(server):
    async def none_waiting():
        return await waiting(server) == 0

    await eventually(none_waiting)


def _encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _derived(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


class Browser:
    """The receiving half of RFC 8291, written apart from the library that the server sends with."""

    def __init__(self):
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self._auth = secrets.token_bytes(16)
        self.keys = {"p256dh": _encoded(self._public), "auth": _encoded(self._auth)}

    def decrypt(self, posted):
        assert posted.headers["content-encoding"] == "aes128gcm"
        salt, length = posted.body[:16], posted.body[20]
        sender, record = posted.body[21 : 21 + length], posted.body[21 + length :]
        shared = self._key.exchange(ec.ECDH(), _point(sender))
        secret = _derived(shared, self._auth, b"WebPush: info\0" + self._public + sender, 32)
        key = _derived(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derived(secret, salt, b"Content-Encoding: nonce\0", 12)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded[-1] == 2, "the last record's delimiter"
        return json.loads(padded[:-1])


def vapid_claims(posted, public_key):
    """What a push's sender claims, once its signature is verified as RFC 8292 lays down."""
    scheme, _, rest = posted.headers["authorization"].partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    assert (scheme, fields["k"]) == ("vapid", public_key)
    signed, _, signature = fields["t"].rpartition(".")
    raw = _decoded(signature)
    halves = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    _point(_decoded(public_key)).verify(halves, signed.encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(_decoded(signed.partition(".")[2]))
