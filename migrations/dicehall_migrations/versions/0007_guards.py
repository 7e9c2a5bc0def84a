"""Ratings count their opponents, receipts know their request, and a copied database says so."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

CLAIM_FIELD = re.compile(r'("claim_(?:code|url)":)"[^"]*"')

ratings = sa.table(
    "ratings", *map(sa.column, ("account_id", "game", "games", "opponents", "established"))
)
changes = sa.table("rating_changes", *map(sa.column, ("account_id", "game", "match_id")))
receipts = sa.table("receipts", *map(sa.column, ("account_id", "key_hash", "answer", "scopes")))


def upgrade() -> None:
    op.add_column("ratings", sa.Column("opponents", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "ratings", sa.Column("established", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("receipts", sa.Column("body_hash", sa.Text()))
    op.add_column("receipts", sa.Column("scopes", sa.Text(), nullable=False, server_default=""))
    op.add_column("service", sa.Column("copied_to", sa.Text()))
    _note_opponents(op.get_bind())
    _erase_claim_codes(op.get_bind())


def _note_opponents(conn: sa.Connection) -> None:
    """A rating that was established stays so. The others go on from the opponents they have met."""
    conn.execute(sa.update(ratings).where(ratings.c.games >= 10).values(established=sa.true()))
    own, other = changes.alias(), changes.alias()
    query = sa.select(ratings.c.account_id, ratings.c.game, other.c.account_id).where(
        ratings.c.games < 10,
        own.c.account_id == ratings.c.account_id,
        own.c.game == ratings.c.game,
        other.c.match_id == own.c.match_id,
        other.c.account_id != own.c.account_id,
    )
    met: dict[tuple[str, str], list[str]] = {}
    for account_id, game, opponent in conn.execute(query.distinct()).all():
        met.setdefault((account_id, game), []).append(opponent)
    for (account_id, game), opponents in met.items():
        this = sa.update(ratings).where(ratings.c.account_id == account_id, ratings.c.game == game)
        conn.execute(this.values(opponents=" ".join(opponents[:5])))


def _erase_claim_codes(conn: sa.Connection) -> None:
    """They cannot be encrypted, since their keys were never stored. The links stay good."""
    if conn.dialect.name == "sqlite":
        conn.exec_driver_sql("PRAGMA secure_delete=ON").close()  # or freed pages would keep them
    holding = sa.select(receipts).where(receipts.c.answer.contains('"claim_code":"'))
    for row in conn.execute(holding).all():
        this = (receipts.c.account_id == row.account_id, receipts.c.key_hash == row.key_hash)
        answer = CLAIM_FIELD.sub(r"\1null", row.answer)
        conn.execute(sa.update(receipts).where(*this).values(answer=answer, scopes="organise"))
