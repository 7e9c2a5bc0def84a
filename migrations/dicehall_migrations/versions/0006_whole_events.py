"""Groups, postponements, players' reports, arenas, timers and entries to keep apart."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

tournaments = sa.table("tournaments", *map(sa.column, ("id", "stages", "finished_at")))


def _text(name: str, default: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False, server_default=default)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def upgrade() -> None:
    op.add_column("tournaments", _text("apart", "[]"))
    op.add_column("tournaments", sa.Column("timer_from", sa.BigInteger()))
    op.add_column("tournaments", sa.Column("timer_left", sa.BigInteger()))
    op.add_column("tournament_entries", _flag("paused"))
    op.add_column("tournament_entries", _flag("playing"))
    op.add_column("tournament_entries", _text("tally", "{}"))
    op.add_column("tournament_pairings", _text("reports", "{}"))
    op.add_column("tournament_pairings", sa.Column("group", sa.Integer()))
    op.add_column("tournament_pairings", sa.Column("postponed", sa.Text()))
    op.add_column("tournament_pairings", _flag("computers_only"))
    op.create_index(
        "ix_tournament_entries_tournament_id_playing",
        "tournament_entries",
        ["tournament_id", "playing"],
    )
    op.create_index(
        "ix_tournament_pairings_tournament_id_version",
        "tournament_pairings",
        ["tournament_id", "version"],
    )

    # An event that has ended keeps the standings that it ended with.
    conn = op.get_bind()
    ended = sa.select(tournaments).where(tournaments.c.finished_at.is_not(None))
    for row in conn.execute(ended).all():
        stages = [stage | {"tiebreak_edition": 1} for stage in json.loads(row.stages)]
        change = sa.update(tournaments).where(tournaments.c.id == row.id)
        conn.execute(change.values(stages=json.dumps(stages)))
