"""Idempotency keys: the first answer to a creating request is kept, and given again."""

import hashlib
import hmac
import re
import secrets
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, delete, select

from dicehall.accounts.identity import Access
from dicehall.accounts.tokens import PREFIX
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import receipts
from dicehall.times import DAY

KEPT_FOR = DAY

_CLAIM_CODE = re.compile(r'("claim_(?:code|url)":"[^"]*)([0-9a-f]{32})(?=")')


class AlreadyAnswered(Exception):
    """Another request with this key committed first."""


class FirstAnswer(NamedTuple):
    answer: Any
    scopes: list[Access]
    """What the first request needed. A repeat must have the same."""
    same_body: bool


class Receipt:
    """One account's use of one key on one path.

    An answer that issues a token is stored without it. The token is derived from the caller's own
    token and the key, neither of which is stored, so only the same caller can have it again.
    Claim codes are stored encrypted with the key.
    """

    def __init__(
        self, account_id: str, path: str, key: str, body: bytes, bearer: str | None
    ) -> None:
        self._account_id = account_id
        self._scope = orjson.dumps([path, key, bearer])
        self._key_hash = hashlib.sha256(self._scope).hexdigest()
        # Keyed, because a body may hold a password. HMAC hashes a long key first, so without
        # the prefix its key would be the stored `_key_hash`.
        self._body_hash = hmac.digest(b"body" + self._scope, body, "sha256").hex()
        self._nonce = secrets.token_hex(16)
        self._issues_token = bearer is not None
        self._mine = (receipts.c.account_id == account_id) & (receipts.c.key_hash == self._key_hash)
        self.scopes: set[Access] = set()
        """Those that the request has needed so far."""

    def token(self, nonce: str | None = None) -> str:
        return PREFIX + hmac.digest((nonce or self._nonce).encode(), self._scope, "sha256").hex()

    def find(self, conn: Connection, now: int) -> FirstAnswer | None:
        query = select(receipts).where(self._mine, receipts.c.created_at > now - KEPT_FOR)
        if (row := conn.execute(query).first()) is None:
            return None
        answer = orjson.loads(self._toggle_codes(row.answer, row.nonce))
        if self._issues_token:
            answer["token"] = self.token(row.nonce)
        return FirstAnswer(answer, row.scopes.split(), row.body_hash in (None, self._body_hash))

    def _toggle_codes(self, text: str, nonce: str) -> str:
        """Encrypt an answer's claim codes, or decrypt them. The rest stays open to deletions."""
        parts = _CLAIM_CODE.split(text)
        codes = parts[2::3]
        stream = hashlib.shake_256(nonce.encode() + self._scope).hexdigest(16 * len(codes))
        parts[2::3] = [
            f"{int(code, 16) ^ int(stream[32 * n : 32 * n + 32], 16):032x}"
            for n, code in enumerate(codes)
        ]
        return "".join(parts)

    def keep(self, conn: Connection, answer: Any, now: int) -> None:
        """Store the answer in the transaction that earned it."""
        if self._issues_token:
            answer = {**answer, "token": None}
        row = {
            "nonce": self._nonce,
            "answer": self._toggle_codes(orjson.dumps(answer).decode(), self._nonce),
            "body_hash": self._body_hash,
            "scopes": " ".join(sorted(self.scopes)),
            "created_at": now,
        }
        statement = (
            upsert(conn, receipts)
            .values(account_id=self._account_id, key_hash=self._key_hash, **row)
            .on_conflict_do_update(
                index_elements=["account_id", "key_hash"],
                set_=row,
                where=receipts.c.created_at <= now - KEPT_FOR,
            )
        )
        if conn.execute(statement.returning(receipts.c.nonce)).first() is None:
            raise AlreadyAnswered


def forget_receipts(conn: Connection, now: int) -> None:
    conn.execute(delete(receipts).where(receipts.c.created_at <= now - KEPT_FOR))
