"""Deals, and the attempts at them."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.add_column("matches", sa.Column("deal_id", KEY))
    op.add_column(
        "matches", sa.Column("sealed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    dealt = sa.text("deal_id IS NOT NULL")
    op.create_index(
        "ix_matches_dealt",
        "matches",
        ["deal_id", "sealed"],
        sqlite_where=dealt,
        postgresql_where=dealt,
    )
    op.create_table(
        "deals",
        sa.Column("id", KEY, nullable=False),
        *(
            sa.Column(name, sa.Text(), nullable=False)
            for name in ("game", "options", "secret", "status", "visibility")
        ),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("closes_at", sa.BigInteger()),
        _reference("deals", "account_id", "accounts"),
        sa.Column("day", sa.Integer()),
        sa.Column("expert_match", KEY),
        sa.Column("tournament_id", KEY),
        sa.Column("round", sa.Integer()),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deals")),
        sa.UniqueConstraint("day", "game", name=op.f("uq_deals_day_game")),
    )
    _index("deals", "status", "closes_at")
    _index("deals", "account_id", "status")
    _index("deals", "tournament_id", "round")
    op.create_table(
        "deal_attempts",
        sa.Column("match_id", KEY, nullable=False),
        _reference("deal_attempts", "deal_id", "deals", nullable=False),
        _reference("deal_attempts", "account_id", "accounts"),
        sa.Column("total", sa.Integer()),
        sa.Column("completed", sa.Boolean(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_deal_attempts")),
        sa.UniqueConstraint(
            "account_id", "deal_id", name=op.f("uq_deal_attempts_account_id_deal_id")
        ),
    )
    _index("deal_attempts", "deal_id", "completed", "total")


def _reference(table: str, column: str, target: str, nullable: bool = True) -> sa.Column[str]:
    key = sa.ForeignKey(f"{target}.id", name=op.f(f"fk_{table}_{column}"))
    return sa.Column(column, KEY, key, nullable=nullable)


def _index(table: str, *columns: str) -> None:
    op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, list(columns))
