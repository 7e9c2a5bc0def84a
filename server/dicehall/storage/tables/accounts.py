"""Accounts and what belongs to them."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Table, Text, false

from dicehall.storage.tables.base import Key, Millis, metadata


def owner(name: str = "account_id", *, primary_key: bool = True) -> Column[str]:
    """The column of a row that goes when its account does."""
    account = ForeignKey("accounts.id", ondelete="CASCADE")
    return Column(name, Key, account, primary_key=primary_key, nullable=False)


# A deleted account keeps its row, with no name, because other people's matches refer to it.
accounts = Table(
    "accounts",
    metadata,
    Column("id", Key, primary_key=True),
    Column("name", Text),
    Column("name_key", Key, unique=True),
    Column("password_hash", Text),
    Column("guest", Boolean, nullable=False),
    Column("bot", Boolean, nullable=False),
    Column("banned", Boolean, nullable=False),
    Column("created_at", Millis, nullable=False),
    Column("changed_at", Millis, index=True),
    Column("name_shape", Key, index=True),  # the same for names that look alike
    Column("moderator", Boolean, nullable=False, server_default=false()),
    Column("muted_until", Millis),
    # A guest who was let in by a claim link, where guests are otherwise refused.
    Column("by_claim", Boolean, nullable=False, server_default=false()),
)

# A login has no name and no scopes; a personal API token has both.
tokens = Table(
    "tokens",
    metadata,
    Column("id", Key, primary_key=True),
    Column(
        "account_id", Key, ForeignKey(accounts.c.id, ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("hash", Key, nullable=False, unique=True),
    Column("name", Text),
    Column("scopes", Text),
    Column("created_at", Millis, nullable=False),
    Column("expires_at", Millis, index=True),
)

blocks = Table("blocks", metadata, owner(), owner("blocked_id"))

# The first answer to each request that carried an Idempotency-Key.
receipts = Table(
    "receipts",
    metadata,
    owner(),
    Column("key_hash", Key, primary_key=True),
    Column("nonce", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("body_hash", Text),  # null if an older version wrote the row
    Column("scopes", Text, nullable=False, server_default=""),  # those that the request needed
    Column("created_at", Millis, nullable=False, index=True),
)

notices = Table(
    "notices",
    metadata,
    owner(),
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
    Column("created_at", Millis, nullable=False, index=True),
)

# Only a slot that holds the account's own game has a row.
recordings = Table(
    "recordings",
    metadata,
    owner(),
    Column("slot", Integer, primary_key=True, autoincrement=False),
    Column("turns", Text, nullable=False),
)
