"""What analysis found in a player's own matches, and the positions that they practise."""

from sqlalchemy import Boolean, Column, Double, Integer, Table, Text

from dicehall.storage.tables.accounts import owner
from dicehall.storage.tables.base import Key, Millis, metadata

reviews = Table(
    "practice_reviews",
    metadata,
    owner(),
    Column("match_id", Key, primary_key=True),
    Column("game", Text, nullable=False),
    Column("reviewed_at", Millis, nullable=False),
    Column("decisions", Integer, nullable=False),
    Column("accuracy", Double),  # null if the player had no decision
    Column("luck", Double, nullable=False),
    Column("unit", Text, nullable=False),
    Column("costs", Text, nullable=False),  # JSON: for each kind of error, its count and its cost
)

positions = Table(
    "practice_positions",
    metadata,
    owner(),
    Column("match_id", Key, primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),  # of the move that was made
    Column("game", Text, nullable=False),
    Column("mark", Text, nullable=False),
    Column("cost", Double, nullable=False),
    Column("due_at", Millis),  # null once it is learnt
    Column("missed", Boolean, nullable=False),  # at any time, in practice
    Column("streak", Integer, nullable=False),  # right answers since the last miss
)
