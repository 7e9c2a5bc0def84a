"""Tournaments. Every change to one begins by locking its row in `tournaments`."""

from sqlalchemy import Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text, false

from dicehall.storage.tables.base import Key, Millis, metadata


def _tournament(*, primary_key: bool = False) -> Column[str]:
    target = ForeignKey("tournaments.id")
    return Column("tournament_id", Key, target, primary_key=primary_key, nullable=False)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Key, primary_key=True),
    Column("settings", Text, nullable=False),  # those that hold for every stage
    Column("stages", Text, nullable=False, server_default="[]"),  # a list, as `Stage` stores them
    Column("stage_number", Integer, nullable=False, server_default="1"),  # of the current stage
    Column("game", Text, nullable=False),
    Column("visibility", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("round", Integer, nullable=False),  # numbered on through the stages
    Column("through", Integer),  # the last round that may begin; null for any
    Column("paused", Boolean, nullable=False),
    Column("waiting", Boolean, nullable=False),
    Column("note", Text),
    Column("lot", Text, nullable=False),
    Column("version", Integer, nullable=False),  # counts every change
    # Counts the changes after which a step that is being worked out must be worked out again.
    Column("pairing_version", Integer, nullable=False),
    Column("due_at", Millis, index=True),  # when some node should next look at it
    Column("pushed", Integer, nullable=False),  # the version that watchers were last told of
    Column("removed", Integer, nullable=False),  # the last version to remove a pairing
    Column("created_at", Millis, nullable=False),
    Column("started_at", Millis),
    Column("finished_at", Millis),
    Column("apart", Text, nullable=False, server_default="[]"),  # groups that are not to meet
    # The timer of a round or an arena had `timer_left` to run at `timer_from`: null while paused.
    Column("timer_from", Millis),
    Column("timer_left", Millis),
    Index(None, "visibility", "id"),
)

# `role` is creator, organiser or invited.
roles = Table(
    "tournament_roles",
    metadata,
    _tournament(primary_key=True),
    Column("role", Key, primary_key=True),
    Column("account_id", Key, ForeignKey("accounts.id"), primary_key=True, index=True),
)

entries = Table(
    "tournament_entries",
    metadata,
    Column("id", Key, primary_key=True),
    _tournament(),
    Column("name", Text, nullable=False),
    Column("name_key", Key, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("rating", Double),
    Column("account_id", Key, ForeignKey("accounts.id")),
    Column("bot", Text),
    Column("claim_hash", Key, unique=True),
    Column("checked_in", Boolean, nullable=False),
    Column("in_field", Boolean, nullable=False),  # false for one that left before the start
    Column("left_because", Text),
    Column("no_shows", Integer, nullable=False),
    Column("byes", Text, nullable=False),
    # These three are kept in an arena only, so that pairing it need not read its past.
    _flag("paused"),
    _flag("playing"),
    Column("tally", Text, nullable=False, server_default="{}"),
    Index(None, "tournament_id", "playing"),
    Index(None, "tournament_id", "name_key", unique=True),
    Index(None, "account_id", "tournament_id", unique=True),
)

# `state` is scheduled (for a later round), ready (for its next match), playing or decided.
pairings = Table(
    "tournament_pairings",
    metadata,
    Column("id", Key, primary_key=True),
    _tournament(),
    Column("stage", Integer, nullable=False, server_default="1"),
    Column("round", Integer, nullable=False),
    Column("position", Integer, nullable=False),  # the table's number; byes come after those
    Column("slot", Text),
    Column("entries", Text, nullable=False),
    Column("requested", Double),
    Column("rematch", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    Column("matches", Text, nullable=False),
    Column("match_id", Key, unique=True),  # the one in play
    Column("seated", Text, nullable=False),  # its entries, by seat
    Column("outcomes", Text, nullable=False),  # of the matches that count
    Column("result", Text),
    Column("version", Integer, nullable=False),
    Column("reports", Text, nullable=False, server_default="{}"),  # its players', by entry
    Column("group", Integer),
    Column("postponed", Text),  # why, if it is
    _flag("computers_only"),
    Index(None, "tournament_id", "version"),
    Index(None, "tournament_id", "round", "position", unique=True),
    Index(None, "tournament_id", "state", "round"),
)

audit = Table(
    "tournament_audit",
    metadata,
    _tournament(primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", Millis, nullable=False),
    Column("account_id", Key, ForeignKey("accounts.id")),
    Column("body", Text, nullable=False),
)

# Matches to stop, or seats to take out of them. A match has its own log and its own lock, so the
# tournament's transaction records them here, and the director carries them out.
rulings = Table(
    "tournament_rulings",
    metadata,
    _tournament(primary_key=True),
    Column("id", Key, primary_key=True),
    Column("match_id", Key, nullable=False),
    Column("seat", Integer),
    Column("winners", Text, nullable=False),
)
