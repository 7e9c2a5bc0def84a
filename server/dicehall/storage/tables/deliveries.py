"""Webhooks and push subscriptions, and what waits to be sent to them."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text

from dicehall.storage.tables.accounts import owner
from dicehall.storage.tables.base import Key, Millis, metadata

receivers = Table(
    "receivers",
    metadata,
    Column("id", Key, primary_key=True),
    owner(primary_key=False),
    Column("topic", Key, nullable=False, index=True),  # account:ID, tournament:ID or results
    Column("format", Text, nullable=False),  # json, text or push
    Column("url", Text, nullable=False),
    Column("secret", Text, nullable=False),  # for push, the browser's two keys
    Column("site", Text, nullable=False),  # the hall's address, as its owner reached it
    # A push subscription ends with the login that made it.
    Column("token_id", Key, ForeignKey("tokens.id", ondelete="CASCADE"), index=True),
    Column("created_at", Millis, nullable=False),
    Column("switched_off_at", Millis),
    Column("failures", Integer, nullable=False),  # in a row
    Column("last_error", Text),
    Column("not_before", Millis, nullable=False),  # an attempt is under way, or it is resting
    Index(None, "account_id"),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Key, primary_key=True),
    Column("receiver_id", Key, ForeignKey(receivers.c.id, ondelete="CASCADE"), nullable=False),
    Column("type", Text, nullable=False),
    Column("data", Text, nullable=False),  # without names, which are put in when it is sent
    Column("created_at", Millis, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", Millis, nullable=False, index=True),
    Index(None, "receiver_id", "attempts", "id"),
)

# The kinds of notice that an account does not want pushed.
muted_kinds = Table("muted_kinds", metadata, owner(), Column("kind", Key, primary_key=True))

# One row, made when a browser first asks for it.
push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private_key", Text, nullable=False),
    Column("public_key", Text, nullable=False),
)
