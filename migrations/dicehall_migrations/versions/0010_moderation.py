"""Moderators, reports, invitations to the hall, and the shapes of names."""

import sqlalchemy as sa
from alembic import op
from disarm import skeleton_key

revision = "0010"
down_revision = "0009"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def _owner(*, primary_key: bool = True) -> sa.Column[str]:
    account = sa.ForeignKey("accounts.id", ondelete="CASCADE")
    return sa.Column("account_id", KEY, account, primary_key=primary_key, nullable=False)


def _account(name: str) -> sa.Column[str]:
    return sa.Column(name, KEY, sa.ForeignKey("accounts.id", ondelete="SET NULL"))


def _index(table: str, *columns: str, unique: bool = False) -> None:
    op.create_index(op.f("_".join(("ix", table, *columns))), table, columns, unique=unique)


def _shape_names(conn: sa.Connection) -> None:
    """Names that look alike already stay as they are."""
    accounts = sa.table("accounts", *map(sa.column, ("id", "name", "name_shape")))
    store = sa.update(accounts).where(accounts.c.id == sa.bindparam("which"))
    named = sa.select(accounts.c.id, accounts.c.name).where(accounts.c.name.is_not(None))
    page, last = named.order_by(accounts.c.id).limit(5000), ""
    while rows := conn.execute(page.where(accounts.c.id > last)).all():
        shapes = {row.id: skeleton_key(row.name, digit_policy="tr39") or None for row in rows}
        conn.execute(store, [{"which": id, "name_shape": shape} for id, shape in shapes.items()])
        last = rows[-1].id


def upgrade() -> None:
    op.add_column("accounts", sa.Column("name_shape", KEY))
    op.add_column("accounts", sa.Column("muted_until", sa.BigInteger()))
    for flag in ("moderator", "by_claim"):
        op.add_column(
            "accounts", sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.create_table(
        "hall_invitations",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("code_hash", KEY, nullable=False),
        _account("moderator_id"),
        sa.Column("uses_left", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.UniqueConstraint("code_hash", name=op.f("uq_hall_invitations_code_hash")),
    )
    op.create_table(
        "password_resets",
        _owner(),
        sa.Column("code_hash", KEY, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.UniqueConstraint("code_hash", name=op.f("uq_password_resets_code_hash")),
    )
    op.create_table(
        "reports",
        sa.Column("id", KEY, primary_key=True),
        _owner(primary_key=False),
        sa.Column("kind", KEY, nullable=False),
        sa.Column("subject", KEY, nullable=False),
        sa.Column("match_id", KEY),
        _account("accused_id"),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "moderation_log",
        sa.Column("id", KEY, primary_key=True),
        sa.Column("at", sa.BigInteger(), nullable=False),
        _account("moderator_id"),
        sa.Column("action", sa.Text(), nullable=False),
        _account("account_id"),
        sa.Column("subject", KEY),
        sa.Column("detail", sa.Text()),
        sa.Column("reason", sa.Text()),
    )
    op.create_table(
        "sanctions",
        _owner(),
        sa.Column("kind", KEY, primary_key=True),
        sa.Column("after", KEY, nullable=False),
    )
    op.create_table(
        "rating_refunds",
        _owner(),
        sa.Column("game", KEY, primary_key=True),
        sa.Column("serial", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("before", sa.Double(), nullable=False),
        sa.Column("after", sa.Double(), nullable=False),
    )
    _shape_names(op.get_bind())
    _index("accounts", "name_shape")
    _index("hall_invitations", "moderator_id")
    _index("reports", "account_id", "kind", "subject", unique=True)
    _index("reports", "subject")
    _index("reports", "accused_id")
    _index("moderation_log", "moderator_id")
    _index("moderation_log", "account_id")
    _index("rating_refunds", "match_id", "account_id", unique=True)
