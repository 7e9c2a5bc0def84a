"""The queue, ratings, chat, and deletions in progress."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    false,
)

from dicehall.storage.tables.accounts import blocks, owner
from dicehall.storage.tables.base import Key, Millis, metadata

queue_entries = Table(
    "queue_entries",
    metadata,
    owner(),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("rating", Double, nullable=False),
    Column("entered_at", Millis, nullable=False),
    Column("seen_at", Millis, nullable=False),
    Column("match_id", Key, index=True),  # null while it waits
)

ratings = Table(
    "ratings",
    metadata,
    owner(),
    Column("game", Key, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("serial", BigInteger, nullable=False),  # that of its latest change
    Column("opponents", Text, nullable=False, server_default=""),  # the ids of the first few
    Column("established", Boolean, nullable=False, server_default=false()),
    # These two follow from other columns. They make a leaderboard one range of an index.
    Column("bot", Boolean, nullable=False),
    Column("standing", BigInteger, nullable=False),
    Index("ix_ratings_board", "game", "bot", "standing", "account_id"),
)

# A match's `serial` is above that of each earlier match of its players. So it records the order
# in which matches were rated, with no counter for the nodes to contend for.
rating_changes = Table(
    "rating_changes",
    metadata,
    owner(),
    Column("game", Key, primary_key=True),
    Column("serial", BigInteger, primary_key=True, autoincrement=False),
    Column("match_id", Key, nullable=False),
    Column("at", Millis, nullable=False),
    Column("before", Double, nullable=False),
    Column("after", Double, nullable=False),
    Index(None, "match_id", "account_id", unique=True),
)

chat_messages = Table(
    "chat_messages",
    metadata,
    Column("match_id", Key, ForeignKey("matches.id"), primary_key=True),
    Column("id", Key, primary_key=True),
    owner(primary_key=False),
    Column("seat", Integer),  # null for a spectator
    Column("text", Text, nullable=False),
    Column("at", Millis, nullable=False),
    Index(None, "account_id", "id"),
)

# Deleting an account lifts the blocks on it.
Index(None, blocks.c.blocked_id)

# A deleted account that may still have a seat to give up.
deletions = Table("deletions", metadata, owner(), Column("at", Millis, nullable=False))
