"""`dicehall backup`, `restore` and `copy-database`."""

from pathlib import Path
from typing import Annotated

import typer

from dicehall.errors import CannotStart

Database = Annotated[
    str | None,
    typer.Option(metavar="URL", help="The database, if not DICEHALL_DATABASE or dicehall.db."),
]


def register(app: typer.Typer) -> None:
    for command in (backup, restore, copy_database):
        app.command()(command)


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    database: Database = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Back up a SQLite database, whether or not its server is running."""
    from dicehall.maintenance.backups import back_up
    from dicehall.maintenance.moved import check_current

    path = _sqlite_path(database, instead="pg_dump").absolute()
    if warning := check_current(path, named=database is not None):
        typer.echo(warning, err=True)
    back_up(path, file, replace=force)
    typer.echo(f"Backed up {path} to {file} ({file.stat().st_size:,} bytes), and checked the copy.")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `dicehall backup` wrote.")],
    database: Database = None,
    force: Annotated[
        bool, typer.Option("--force", help="Set an existing database aside, and replace it.")
    ] = False,
) -> None:
    """Restore a SQLite database from a backup. Stop its server first."""
    from dicehall.maintenance import backups
    from dicehall.maintenance.moved import check_current

    path = _sqlite_path(database, instead="pg_restore").absolute()
    if warning := check_current(path, named=database is not None):
        typer.echo(warning, err=True)
    kept = backups.restore(file, path, replace=force)
    typer.echo(f"Restored {path} from {file}.")
    if kept is not None:
        typer.echo(f"The database that was there is kept as {kept}.")


def copy_database(
    source: Annotated[str, typer.Argument(help="sqlite:///file.db")],
    target: Annotated[str, typer.Argument(help="postgresql://user:password@host/name, empty.")],
) -> None:
    """Copy a SQLite database to PostgreSQL, and check every row. Stop its server first."""
    import asyncio

    counts = asyncio.run(_copy(source, target))
    for table, rows in counts.items():
        typer.echo(f"{rows:>12,}  {table}")
    typer.echo(f"Copied {sum(counts.values()):,} rows, and checked that each arrived unchanged.")


async def _copy(source_url: str, target_url: str) -> dict[str, int]:
    from rich.console import Console
    from rich.progress import Progress

    from dicehall.maintenance import copying
    from dicehall.settings import load_settings
    from dicehall.storage import open_database
    from dicehall.storage.postgres import PostgresDatabase
    from dicehall.storage.sqlite import SqliteDatabase

    wrong_way = CannotStart("Give sqlite:///file.db, then postgresql://user:password@host/name.")
    try:
        source, target = (
            open_database(load_settings(database=url, workers=1))
            for url in (source_url, target_url)
        )
    except CannotStart as error:
        raise wrong_way if "--database" in str(error) else error from None
    if not isinstance(source, SqliteDatabase) or not isinstance(target, PostgresDatabase):
        raise wrong_way
    bar = Progress(console=Console(stderr=True))
    task = bar.add_task("Preparing")

    def report(step: str, done: int, total: int) -> None:
        bar.start()  # only now, so that a refusal is one line with no bar above it
        bar.update(task, description=step, completed=done, total=total)

    try:
        return await copying.copy_database(source, target, report)
    finally:
        if bar.live.is_started:
            bar.stop()
        await source.close()
        await target.close()


def _sqlite_path(url: str | None, instead: str) -> Path:
    from dicehall.settings import load_settings
    from dicehall.storage import open_database
    from dicehall.storage.sqlite import SqliteDatabase

    database = open_database(load_settings(database=url, workers=1))
    if not isinstance(database, SqliteDatabase):
        raise CannotStart(f"This command is for SQLite. For PostgreSQL, use its own {instead}.")
    return database.path
