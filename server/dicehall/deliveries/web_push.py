"""Web Push: the hall's VAPID key, and a message encrypted for one browser.

The libraries are imported on first use, in a thread, since most halls' first minutes need none.
"""

import asyncio
from typing import NamedTuple
from urllib.parse import urlsplit

import orjson
from sqlalchemy import Connection, select

from dicehall.deliveries.posting import Post, origin_of
from dicehall.deliveries.receivers import Receiver
from dicehall.errors import InvalidRequest
from dicehall.games.base import Json
from dicehall.storage import Database, upsert
from dicehall.storage.tables.deliveries import push_key
from dicehall.times import DAY, SECOND

KEPT_FOR = DAY
"""How long a push service holds a message for a device that is off."""

_SIGNED_FOR = DAY // 2
_AUTH_BYTES = 16
_POINT_BYTES = 65


class Key(NamedTuple):
    private: str
    public: str


class WebPush:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._key: Key | None = None

    async def key(self) -> Key:
        """Made on first use. If two nodes make one at once, both use the first to be stored."""
        if self._key is None:
            self._key = await self._db.read(_stored_key)
        if self._key is None:
            new = await asyncio.to_thread(_new_key)
            self._key = await self._db.write(lambda conn: _keep(conn, new))
        return self._key

    async def encrypted(self, message: Json, receiver: Receiver, now: int) -> Post:
        return await asyncio.to_thread(_encrypted, await self.key(), message, receiver, now)


async def browser_keys(p256dh: str, auth: str) -> str:
    """A subscription's keys as they are stored, or `InvalidRequest`."""
    await asyncio.to_thread(_check_keys, p256dh, auth)
    return f"{p256dh} {auth}"


def _check_keys(p256dh: str, auth: str) -> None:
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid.utils import b64urldecode

    try:
        point, secret = b64urldecode(p256dh.encode()), b64urldecode(auth.encode())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) != (_POINT_BYTES, _AUTH_BYTES):
            raise ValueError
    except ValueError:
        raise InvalidRequest(
            "keys: `p256dh` must be a point on P-256, and `auth` 16 bytes, both in base64url."
        ) from None


def _stored_key(conn: Connection) -> Key | None:
    row = conn.execute(select(push_key.c.private_key, push_key.c.public_key)).first()
    return None if row is None else Key(*row)


def _keep(conn: Connection, new: Key) -> Key:
    row = upsert(conn, push_key).values(id=1, private_key=new.private, public_key=new.public)
    conn.execute(row.on_conflict_do_nothing())
    return _stored_key(conn) or new


def _new_key() -> Key:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid
    from py_vapid.utils import b64urlencode

    vapid = Vapid()
    vapid.generate_keys()
    point = vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return Key(vapid.private_pem().decode(), b64urlencode(point))


def _encrypted(key: Key, message: Json, receiver: Receiver, now: int) -> Post:
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid import Vapid
    from py_vapid.utils import b64urldecode

    point, secret = (b64urldecode(part.encode()) for part in receiver.secret.split())
    body = http_ece.encrypt(
        orjson.dumps(message),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=point,
        auth_secret=secret,
    )
    vapid = Vapid.from_pem(key.private.encode())
    vapid.conf["no-strict"] = True  # or it refuses a hall whose host is a number or has no dot
    claims = {
        "aud": origin_of(receiver.url),
        # Whom a push service can turn to. It must be an https: or a mailto: address.
        "sub": f"https://{urlsplit(receiver.site).hostname}",
        "exp": (now + _SIGNED_FOR) // SECOND,
    }
    headers = {
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(KEPT_FOR // SECOND),
        "Urgency": "high",  # or a sleeping phone may hear nothing for hours
    }
    return Post(headers | vapid.sign(claims), body)
