"""Ways into the hall, reports, and what its moderators have done."""

from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, Table, Text

from dicehall.storage.tables.accounts import owner
from dicehall.storage.tables.base import Key, Millis, metadata


def _account(name: str) -> Column[str]:
    return Column(name, Key, ForeignKey("accounts.id", ondelete="SET NULL"), index=True)


invitations = Table(
    "hall_invitations",
    metadata,
    Column("id", Key, primary_key=True),
    Column("code_hash", Key, nullable=False, unique=True),
    _account("moderator_id"),  # null for the operator
    Column("uses_left", Integer, nullable=False),
    Column("created_at", Millis, nullable=False),
    Column("expires_at", Millis, nullable=False),
)

password_resets = Table(
    "password_resets",
    metadata,
    owner(),
    Column("code_hash", Key, nullable=False, unique=True),
    Column("expires_at", Millis, nullable=False),
)

# `kind` is chat, name or event, and `subject` the id of the line, the account or the tournament.
reports = Table(
    "reports",
    metadata,
    Column("id", Key, primary_key=True),
    owner(primary_key=False),  # who reported it
    Column("kind", Key, nullable=False),
    Column("subject", Key, nullable=False),
    Column("match_id", Key),
    _account("accused_id"),
    Column("text", Text, nullable=False),  # as it stood, since it can be changed
    Column("reason", Text),
    Column("created_at", Millis, nullable=False),
    Index(None, "account_id", "kind", "subject", unique=True),
    Index(None, "subject"),
)

moderation_log = Table(
    "moderation_log",
    metadata,
    Column("id", Key, primary_key=True),
    Column("at", Millis, nullable=False),
    _account("moderator_id"),  # null for the operator
    Column("action", Text, nullable=False),
    _account("account_id"),
    Column("subject", Key),
    Column("detail", Text),
    Column("reason", Text),
)

# What is still to be done about an account, in small steps: `withdraw` or `strike`.
sanctions = Table(
    "sanctions",
    metadata,
    owner(),
    Column("kind", Key, primary_key=True),
    Column("after", Key, nullable=False),  # where the last step stopped
)

# What a player's rating got back when a match was struck out. Serials run on with `rating_changes`.
rating_refunds = Table(
    "rating_refunds",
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
