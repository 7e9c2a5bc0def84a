"""A match is its log, in `changes` and then in `packs`. Two tables hold its set-up and index it."""

from sqlalchemy import (
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
    text,
)

from dicehall.storage.tables.base import Key, Millis, metadata

matches = Table(
    "matches",
    metadata,
    Column("id", Key, primary_key=True),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("turn_seconds", Integer),
    Column("first_seat", Integer),
    Column("secret", Text, nullable=False),
    Column("recording", Text),  # the match's own copy of a roster game
    Column("rematch_of", Key, unique=True),
    Column("tournament_id", Key),
    Column("grace_until", Millis),  # while set, the clock waits for the players to turn up
    Column("clock_from", Millis),
    Column("revision", Integer, nullable=False),  # counts changes that are not in the log
    Column("status", Text, nullable=False),
    Column("created_at", Millis, nullable=False),
    Column("finished_at", Millis),
    Column("final_state", Text),  # without names, so that lists need not replay the log
    Column("due_at", Millis, index=True),  # never later than the next thing that falls due
    Column("due_seq", Integer, nullable=False),  # the change that last brought `due_at` forward
    Column("deal_id", Key),
    Column("sealed", Boolean, nullable=False, server_default=false()),  # while its deal is open
    Index(
        "ix_matches_dealt",
        "deal_id",
        "sealed",
        sqlite_where=text("deal_id IS NOT NULL"),
        postgresql_where=text("deal_id IS NOT NULL"),
    ),
    Index(
        "ix_matches_listed",
        "status",
        "id",
        sqlite_where=text("visibility = 'public'"),
        postgresql_where=text("visibility = 'public'"),
    ),
)

seats = Table(
    "seats",
    metadata,
    Column("match_id", Key, ForeignKey(matches.c.id), primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("account_id", Key, ForeignKey("accounts.id")),
    Column("invited", Boolean, nullable=False),
    Column("label", Text),  # shown in place of the account's name
    Column("level", Text),
    Column("slot", Integer),
    Column("arrived_at", Millis),
    Column("game", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("finished_at", Millis),
    Column("total", Integer),
    Column("outcome", Text),  # win, loss or draw; null in solo play
    Column("five_of_a_kinds", Integer),
    Index(None, "account_id", "status", "match_id"),
)

# One row for each change, with all the events that it made. The key settles every race.
changes = Table(
    "changes",
    metadata,
    Column("match_id", Key, primary_key=True),
    Column("first_seq", Integer, primary_key=True, autoincrement=False),
    Column("at", Millis, nullable=False),
    Column("events", Text, nullable=False),
)

# A run of an ended match's changes, in place of their rows. The trigger `changes_not_packed` goes
# on refusing their keys in `changes`.
packs = Table(
    "packs",
    metadata,
    Column("match_id", Key, primary_key=True),
    Column("first_seq", Integer, primary_key=True, autoincrement=False),
    Column("last_change", Integer, nullable=False),  # the `first_seq` of its last change
    Column("change_count", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# At most one row: the last match that the present pass of packing has taken, and when.
packing_place = Table(
    "packing_place",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("match_id", Key, nullable=False),  # empty between passes
    Column("at", Millis, nullable=False),
)
