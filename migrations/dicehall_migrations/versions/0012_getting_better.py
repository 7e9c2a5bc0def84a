"""Running totals, filled from the matches so far, and the practice of mistakes."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

HIDDEN = "NOT (m.visibility = 'public' OR (m.rated AND m.visibility <> 'private'))"
FILL_TOTALS = f"""
    INSERT INTO account_totals
        (account_id, game, played, wins, best_total, feats, hidden, hidden_rated)
    SELECT s.account_id, s.game, count(*), count(*) FILTER (WHERE s.outcome = 'win'),
        coalesce(max(s.total), 0), coalesce(sum(s.five_of_a_kinds), 0),
        count(*) FILTER (WHERE {HIDDEN}), count(r.match_id) FILTER (WHERE {HIDDEN})
    FROM seats s
    JOIN matches m ON m.id = s.match_id
    JOIN accounts a ON a.id = s.account_id
    LEFT JOIN rating_changes r ON r.match_id = s.match_id AND r.account_id = s.account_id
    WHERE s.status = 'finished' AND NOT m.sealed AND a.name IS NOT NULL
    GROUP BY s.account_id, s.game
"""


def upgrade() -> None:
    counts = ("played", "wins", "best_total", "feats", "hidden", "hidden_rated")
    op.create_table(
        "account_totals",
        _owner("account_totals"),
        sa.Column("game", KEY, nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in counts),
        sa.PrimaryKeyConstraint("account_id", "game", name=op.f("pk_account_totals")),
    )
    op.execute(FILL_TOTALS)
    ended = sa.text("finished_at IS NOT NULL")
    op.create_index(
        "ix_seats_ended",
        "seats",
        ["account_id", "game", "status", "finished_at"],
        sqlite_where=ended,
        postgresql_where=ended,
    )
    op.create_table(
        "practice_reviews",
        _owner("practice_reviews"),
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("reviewed_at", sa.BigInteger(), nullable=False),
        sa.Column("decisions", sa.Integer(), nullable=False),
        sa.Column("accuracy", sa.Double()),
        sa.Column("luck", sa.Double(), nullable=False),
        sa.Column("unit", sa.Text(), nullable=False),
        sa.Column("costs", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("account_id", "match_id", name=op.f("pk_practice_reviews")),
    )
    op.create_table(
        "practice_positions",
        _owner("practice_positions"),
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("cost", sa.Double(), nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("missed", sa.Boolean(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint(
            "account_id", "match_id", "seq", name=op.f("pk_practice_positions")
        ),
    )


def _owner(table: str) -> sa.Column[str]:
    key = sa.ForeignKey("accounts.id", name=op.f(f"fk_{table}_account_id"), ondelete="CASCADE")
    return sa.Column("account_id", KEY, key, nullable=False)
