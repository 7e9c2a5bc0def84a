"""Run the migrations that ship with the server."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from dicehall.errors import CannotStart


def upgrade(conn: Connection, to: str = "head") -> None:
    """Migrate within the caller's transaction. A database from a newer release is left alone."""
    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(files("dicehall_migrations")).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    current = MigrationContext.configure(conn).get_current_revision()
    if current is not None and current not in {each.revision for each in scripts.walk_revisions()}:
        raise CannotStart(
            f"The database is from a newer version of Dicehall (schema {current}). "
            "Upgrade this server to open it."
        )
    if current != scripts.get_current_head():
        command.upgrade(config, to)
