"""What the nodes share about the service itself."""

from sqlalchemy import Column, Integer, Table, Text

from dicehall.storage.tables.base import Key, Millis, metadata

# One row. `name` keeps services that share a bus apart; `beat_at` is when any node last ran.
service = Table(
    "service",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("beat_at", Millis, nullable=False),
    Column("copied_to", Text),  # set by `copy-database`, until a server uses this database again
)

# The nodes that have a bus. `looks` rises each second, and the others remove a row once it stops.
nodes = Table(
    "nodes",
    metadata,
    Column("id", Key, primary_key=True),
    Column("looks", Integer, nullable=False),
)

# A row that ends before it begins records that the clock was set back.
outages = Table(
    "outages",
    metadata,
    Column("ended_at", Millis, primary_key=True, autoincrement=False),
    Column("began_at", Millis, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Key, primary_key=True),
    Column("topic", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("not_before", Millis, nullable=False),
)
