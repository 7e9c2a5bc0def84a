"""Idempotency keys: the first answer to a creating request is kept, and given again."""

import hashlib
import hmac
import secrets
from typing import Any

import orjson
from sqlalchemy import Connection, delete, select

from dicehall.accounts.tokens import PREFIX
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import receipts
from dicehall.times import DAY

KEPT_FOR = DAY


class AlreadyAnswered(Exception):
    """Another request with this key committed first."""


class Receipt:
    """One account's use of one key on one path.

    An answer that issues a token is stored without it. The token is derived from the caller's own
    token and the key, neither of which is stored, so only the same caller can have it again.
    """

    def __init__(self, account_id: str, path: str, key: str, bearer: str | None) -> None:
        self._account_id = account_id
        self._scope = orjson.dumps([path, key, bearer])
        self._key_hash = hashlib.sha256(self._scope).hexdigest()
        self._nonce = secrets.token_hex(16)
        self._issues_token = bearer is not None
        self._mine = (receipts.c.account_id == account_id) & (receipts.c.key_hash == self._key_hash)

    def token(self, nonce: str | None = None) -> str:
        return PREFIX + hmac.digest((nonce or self._nonce).encode(), self._scope, "sha256").hex()

    def find(self, conn: Connection, now: int) -> Any:
        """The first answer, or None."""
        query = select(receipts).where(self._mine, receipts.c.created_at > now - KEPT_FOR)
        if (row := conn.execute(query).first()) is None:
            return None
        answer = orjson.loads(row.answer)
        return {**answer, "token": self.token(row.nonce)} if self._issues_token else answer

    def keep(self, conn: Connection, answer: Any, now: int) -> None:
        """Store the answer in the transaction that earned it."""
        if self._issues_token:
            answer = {**answer, "token": None}
        row = {"nonce": self._nonce, "answer": orjson.dumps(answer).decode(), "created_at": now}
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
