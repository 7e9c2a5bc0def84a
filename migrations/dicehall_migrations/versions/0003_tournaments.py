"""Tournaments: their entries, pairings, roles, audit log and rulings."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", KEY, nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("visibility", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("through", sa.Integer(), nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("waiting", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("lot", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("basis", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=True),
        sa.Column("pushed", sa.Integer(), nullable=False),
        sa.Column("removed", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("started_at", sa.BigInteger(), nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
    )
    op.create_index(op.f("ix_tournaments_due_at"), "tournaments", ["due_at"], unique=False)
    op.create_index(
        op.f("ix_tournaments_visibility_id"), "tournaments", ["visibility", "id"], unique=False
    )
    op.create_table(
        "tournament_audit",
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("seq", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("account_id", KEY, nullable=True),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_tournament_audit_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_audit_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "seq", name=op.f("pk_tournament_audit")),
    )
    op.create_table(
        "tournament_entries",
        sa.Column("id", KEY, nullable=False),
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", KEY, nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=True),
        sa.Column("account_id", KEY, nullable=True),
        sa.Column("bot", sa.Text(), nullable=True),
        sa.Column("claim_hash", KEY, nullable=True),
        sa.Column("checked_in", sa.Boolean(), nullable=False),
        sa.Column("in_field", sa.Boolean(), nullable=False),
        sa.Column("left_because", sa.Text(), nullable=True),
        sa.Column("no_shows", sa.Integer(), nullable=False),
        sa.Column("byes", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_tournament_entries_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_entries_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament_entries")),
        sa.UniqueConstraint("claim_hash", name=op.f("uq_tournament_entries_claim_hash")),
    )
    op.create_index(
        op.f("ix_tournament_entries_account_id_tournament_id"),
        "tournament_entries",
        ["account_id", "tournament_id"],
        unique=True,
    )
    op.create_index(
        op.f("ix_tournament_entries_tournament_id_name_key"),
        "tournament_entries",
        ["tournament_id", "name_key"],
        unique=True,
    )
    op.create_table(
        "tournament_pairings",
        sa.Column("id", KEY, nullable=False),
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("slot", sa.Text(), nullable=True),
        sa.Column("entries", sa.Text(), nullable=False),
        sa.Column("requested", sa.Double(), nullable=True),
        sa.Column("rematch", sa.Boolean(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("matches", sa.Text(), nullable=False),
        sa.Column("match_id", KEY, nullable=True),
        sa.Column("seated", sa.Text(), nullable=False),
        sa.Column("outcomes", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_pairings_tournament_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournament_pairings")),
        sa.UniqueConstraint("match_id", name=op.f("uq_tournament_pairings_match_id")),
    )
    op.create_index(
        op.f("ix_tournament_pairings_tournament_id_round_position"),
        "tournament_pairings",
        ["tournament_id", "round", "position"],
        unique=True,
    )
    op.create_index(
        op.f("ix_tournament_pairings_tournament_id_state_round"),
        "tournament_pairings",
        ["tournament_id", "state", "round"],
        unique=False,
    )
    op.create_table(
        "tournament_roles",
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("role", KEY, nullable=False),
        sa.Column("account_id", KEY, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["accounts.id"], name=op.f("fk_tournament_roles_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_roles_tournament_id")
        ),
        sa.PrimaryKeyConstraint(
            "tournament_id", "role", "account_id", name=op.f("pk_tournament_roles")
        ),
    )
    op.create_index(
        op.f("ix_tournament_roles_account_id"), "tournament_roles", ["account_id"], unique=False
    )
    op.create_table(
        "tournament_rulings",
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("id", KEY, nullable=False),
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("winners", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"], ["tournaments.id"], name=op.f("fk_tournament_rulings_tournament_id")
        ),
        sa.PrimaryKeyConstraint("tournament_id", "id", name=op.f("pk_tournament_rulings")),
    )
