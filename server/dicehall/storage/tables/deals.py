"""Deals, and an index of the matches that are attempts at them."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from dicehall.storage.tables.base import Key, Millis, metadata

deals = Table(
    "deals",
    metadata,
    Column("id", Key, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("secret", Text, nullable=False),
    Column("status", Text, nullable=False),  # open, closing or closed
    Column("visibility", Text, nullable=False),  # that of its attempts, once it has closed
    Column("created_at", Millis, nullable=False),
    Column("closes_at", Millis),  # null while a tournament's round goes on
    Column("account_id", Key, ForeignKey("accounts.id")),  # who made it
    Column("day", Integer),  # of a daily deal, counted from 1970 in UTC
    Column("expert_match", Key),
    Column("tournament_id", Key),
    Column("round", Integer),
    Column("attempts", Integer, nullable=False),
    UniqueConstraint("day", "game"),
    Index(None, "status", "closes_at"),
    Index(None, "account_id", "status"),
    Index(None, "tournament_id", "round"),
)

attempts = Table(
    "deal_attempts",
    metadata,
    Column("match_id", Key, primary_key=True),
    Column("deal_id", Key, ForeignKey(deals.c.id), nullable=False),
    Column("account_id", Key, ForeignKey("accounts.id")),  # null in a tournament
    Column("total", Integer),  # null until it has finished
    Column("completed", Boolean, nullable=False),  # played to its last turn
    Column("streak", Integer, nullable=False),  # daily deals completed in a row, up to this one
    UniqueConstraint("account_id", "deal_id"),
    Index(None, "deal_id", "completed", "total"),
)
