"""A table for the packed logs of ended matches. The running server fills it."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

KEY = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")

HOLDING_PACK = """
    SELECT true FROM packs WHERE packs.match_id = new.match_id
        AND new.first_seq BETWEEN packs.first_seq AND packs.last_change
"""
SQLITE_TRIGGER = f"""
    CREATE TRIGGER changes_not_packed BEFORE INSERT ON changes WHEN EXISTS ({HOLDING_PACK})
    BEGIN SELECT RAISE(ABORT, 'This change is already in a pack'); END
"""
# It runs after the insert and takes a new snapshot, so it sees a pack whose commit the insert had
# to wait for. A session keeps its plan, which must use the key even if `packs` was empty at first.
POSTGRES_FUNCTION = f"""
    CREATE FUNCTION refuse_packed_changes() RETURNS trigger
    LANGUAGE plpgsql VOLATILE SET enable_seqscan = off AS $$
    BEGIN
        IF EXISTS (SELECT FROM added WHERE ({HOLDING_PACK.replace("new.", "added.")} LIMIT 1)) THEN
            RAISE unique_violation USING MESSAGE = 'This change is already in a pack';
        END IF;
        RETURN NULL;
    END $$
"""
POSTGRES_TRIGGER = """
    CREATE TRIGGER changes_not_packed AFTER INSERT ON changes REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_packed_changes()
"""


def upgrade() -> None:
    op.create_table(
        "packs",
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("first_seq", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("last_change", sa.Integer(), nullable=False),
        sa.Column("change_count", sa.Integer(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "first_seq", name=op.f("pk_packs")),
    )
    op.create_table(
        "packing_place",
        sa.Column("id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("match_id", KEY, nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_packing_place")),
    )
    if op.get_bind().dialect.name == "sqlite":
        op.execute(SQLITE_TRIGGER)
    else:
        op.execute(POSTGRES_FUNCTION)
        op.execute(POSTGRES_TRIGGER)
