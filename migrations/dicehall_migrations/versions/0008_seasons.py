"""Seasons, with their events and members."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "seasons",
        sa.Column("id", KEY, nullable=False),
        sa.Column("account_id", KEY, nullable=True),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        _refers("seasons", "account_id", "accounts"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_seasons")),
    )
    op.create_index(op.f("ix_seasons_account_id"), "seasons", ["account_id"])
    op.create_index(op.f("ix_seasons_visibility_id"), "seasons", ["visibility", "id"])
    op.create_table(
        "season_events",
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("season_id", KEY, nullable=False),
        _refers("season_events", "tournament_id", "tournaments"),
        _refers("season_events", "season_id", "seasons"),
        sa.PrimaryKeyConstraint("tournament_id", name=op.f("pk_season_events")),
    )
    op.create_index(op.f("ix_season_events_season_id"), "season_events", ["season_id"])
    op.create_table(
        "season_members",
        sa.Column("season_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", KEY, nullable=False),
        sa.Column("rating", sa.Double(), nullable=True),
        sa.Column("active", sa.Boolean(), nullable=False),
        _refers("season_members", "season_id", "seasons"),
        sa.PrimaryKeyConstraint("season_id", "id", name=op.f("pk_season_members")),
    )
    op.create_table(
        "season_entries",
        sa.Column("entry_id", KEY, nullable=False),
        sa.Column("season_id", KEY, nullable=False),
        sa.Column("member_id", KEY, nullable=False),
        _refers("season_entries", "season_id", "seasons"),
        sa.PrimaryKeyConstraint("entry_id", name=op.f("pk_season_entries")),
    )
    op.create_index(op.f("ix_season_entries_season_id"), "season_entries", ["season_id"])


def _refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"))
