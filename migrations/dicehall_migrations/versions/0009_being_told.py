"""Reminders, read notices, public results, webhooks and push."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

# Matches that are already in play get their warning too.
SLOW_MATCHES = """
INSERT INTO turn_reminders (match_id, due_at, version)
SELECT id, 0, 0 FROM matches WHERE status = 'playing' AND turn_seconds >= 3600
"""

RESULTS_SO_FAR = """
INSERT INTO public_results (match_id, game, finished_at)
SELECT id, game, finished_at FROM matches
WHERE status = 'finished'
AND EXISTS (SELECT 1 FROM seats WHERE seats.match_id = matches.id AND seats.seat = 1)
AND (
    visibility = 'public'
    OR visibility = 'unlisted'
    AND tournament_id IN (SELECT id FROM tournaments WHERE tournaments.visibility = 'public')
)
"""


def upgrade() -> None:
    _inbox()
    _reminders()
    _results()
    _receivers()
    _push()


def _inbox() -> None:
    op.create_table(
        "read_notices",
        sa.Column("account_id", KEY, nullable=False),
        sa.Column("notice_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id", "notice_id"],
            ["notices.account_id", "notices.id"],
            name=op.f("fk_read_notices_account_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("account_id", "notice_id", name=op.f("pk_read_notices")),
    )


def _reminders() -> None:
    op.create_table(
        "turn_reminders",
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("due_at", sa.BigInteger()),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("told_of", sa.BigInteger()),
        sa.Column("warned_of", sa.BigInteger()),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_turn_reminders")),
    )
    _index("turn_reminders", "due_at")
    op.execute(SLOW_MATCHES)
    op.create_table(
        "start_reminders",
        sa.Column("tournament_id", KEY, nullable=False),
        sa.Column("sent_at", sa.BigInteger(), nullable=False),
        _goes_with("start_reminders", "tournament_id", "tournaments"),
        sa.PrimaryKeyConstraint("tournament_id", name=op.f("pk_start_reminders")),
    )


def _results() -> None:
    op.create_table(
        "public_results",
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("game", KEY, nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        _goes_with("public_results", "match_id", "matches"),
        sa.PrimaryKeyConstraint("match_id", name=op.f("pk_public_results")),
    )
    op.execute(RESULTS_SO_FAR)
    _index("public_results", "finished_at", "match_id")
    _index("public_results", "game", "finished_at", "match_id")


def _receivers() -> None:
    op.create_table(
        "receivers",
        sa.Column("id", KEY, nullable=False),
        sa.Column("account_id", KEY, nullable=False),
        sa.Column("topic", KEY, nullable=False),
        sa.Column("format", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=False),
        sa.Column("site", sa.Text(), nullable=False),
        sa.Column("token_id", KEY),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("switched_off_at", sa.BigInteger()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.Column("not_before", sa.BigInteger(), nullable=False),
        _goes_with("receivers", "account_id", "accounts"),
        _goes_with("receivers", "token_id", "tokens"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_receivers")),
    )
    for column in ("account_id", "topic", "token_id"):
        _index("receivers", column)
    op.create_table(
        "deliveries",
        sa.Column("id", KEY, nullable=False),
        sa.Column("receiver_id", KEY, nullable=False),
        sa.Column("type", sa.Text(), nullable=False),
        sa.Column("data", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.BigInteger(), nullable=False),
        _goes_with("deliveries", "receiver_id", "receivers"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deliveries")),
    )
    _index("deliveries", "due_at")
    _index("deliveries", "receiver_id", "attempts", "id")


def _push() -> None:
    op.create_table(
        "muted_kinds",
        sa.Column("account_id", KEY, nullable=False),
        sa.Column("kind", KEY, nullable=False),
        _goes_with("muted_kinds", "account_id", "accounts"),
        sa.PrimaryKeyConstraint("account_id", "kind", name=op.f("pk_muted_kinds")),
    )
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("private_key", sa.Text(), nullable=False),
        sa.Column("public_key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_push_key")),
    )


def _goes_with(table: str, column: str, parent: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_{column}")
    return sa.ForeignKeyConstraint([column], [f"{parent}.id"], name=name, ondelete="CASCADE")


def _index(table: str, *columns: str) -> None:
    op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, list(columns))
