"""Run the migrations that ship with the server."""

from importlib.resources import files

from sqlalchemy import Connection, inspect

from dicehall.errors import CannotStart

_MIGRATIONS = files("dicehall_migrations")


def revisions() -> list[str]:
    """The schemas that this release knows, oldest first: each file is named after its own."""
    names = (each.name for each in (_MIGRATIONS / "versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name[0].isdigit())


def require_known(revision: str) -> None:
    if revision not in revisions():
        raise CannotStart(
            f"The database is from a newer version of Dicehall (schema {revision}). "
            "Upgrade this server to open it."
        )


def upgrade(conn: Connection, to: str = "head") -> None:
    """Migrate within the caller's transaction. A database from a newer release is left alone."""
    current = None
    if inspect(conn).has_table("alembic_version"):
        current = conn.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current is not None:
        require_known(current)
    if current != revisions()[-1]:
        # Alembic takes long to load and stays in memory, and most starts do not need it.
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": conn})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, to)
    # A replica, a full disk or a missing right is better found now than by the first move.
    conn.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
