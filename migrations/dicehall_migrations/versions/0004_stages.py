"""A tournament becomes a list of stages. Each one so far has a single stage."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

OWN_SETTINGS = {
    "swiss": ("rounds", "best_of"),
    "round_robin": ("best_of", "cycles"),
    "single_elimination": ("best_of", "third_place"),
    "double_elimination": ("best_of",),
    "tables": ("rounds", "table_size", "scoring"),
}
OF_A_STAGE = {"format", "tiebreaks", *(name for own in OWN_SETTINGS.values() for name in own)}

tournaments = sa.table(
    "tournaments", *map(sa.column, ("id", "settings", "stages", "rounds", "started_at"))
)


def upgrade() -> None:
    op.add_column(
        "tournaments", sa.Column("stages", sa.Text(), nullable=False, server_default="[]")
    )
    op.add_column(
        "tournaments", sa.Column("stage_number", sa.Integer(), nullable=False, server_default="1")
    )
    op.add_column(
        "tournament_pairings", sa.Column("stage", sa.Integer(), nullable=False, server_default="1")
    )
    conn = op.get_bind()
    for row in conn.execute(sa.select(tournaments)).all():
        settings = json.loads(row.settings)
        stage = {
            "format": settings["format"],
            "settings": {name: settings[name] for name in OWN_SETTINGS[settings["format"]]},
            "tiebreaks": settings["tiebreaks"],
            "number": 1,
            "rounds_before": 0,
            "rounds": row.rounds,
            "started_at": row.started_at,
            "qualifiers": None,
        }
        common = {name: value for name, value in settings.items() if name not in OF_A_STAGE}
        change = sa.update(tournaments).where(tournaments.c.id == row.id)
        conn.execute(change.values(settings=json.dumps(common), stages=json.dumps([stage])))
    # Both databases do these in place, so the rows that refer to a tournament are not disturbed.
    op.drop_column("tournaments", "rounds")
    op.alter_column("tournaments", "basis", new_column_name="pairing_version")
