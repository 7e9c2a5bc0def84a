"""Running totals of each account's finished matches. They only sum what `seats` holds."""

from sqlalchemy import Column, Index, Integer, Table

from dicehall.storage.tables.accounts import owner
from dicehall.storage.tables.base import Key, metadata
from dicehall.storage.tables.matches import seats

account_totals = Table(
    "account_totals",
    metadata,
    owner(),
    Column("game", Key, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("best_total", Integer, nullable=False),
    Column("feats", Integer, nullable=False),
    Column("hidden", Integer, nullable=False),  # those that the profile does not list
    Column("hidden_rated", Integer, nullable=False),  # those of them that changed a rating
)

# An account's latest matches, and those since some time, are one range of this for each game.
_ENDED = seats.c.finished_at.is_not(None)
Index(
    "ix_seats_ended",
    seats.c.account_id,
    seats.c.game,
    seats.c.status,
    seats.c.finished_at,
    sqlite_where=_ENDED,
    postgresql_where=_ENDED,
)
