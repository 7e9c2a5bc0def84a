"""`dicehall admin`: an operator's say over accounts.

These work beside a running server, so they neither claim the database nor migrate it. Every node
notices a change within about a second.
"""

import asyncio
import secrets
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall.errors import CannotStart, Problem

if TYPE_CHECKING:
    from sqlalchemy import Connection

admin = typer.Typer(no_args_is_help=True, help="Reset a password, ban or unban an account.")

NameArgument = Annotated[str, typer.Argument(help="The account's name, in any case.")]
DatabaseOption = Annotated[
    str | None, typer.Option(help="The server's database. By default, DICEHALL_DATABASE.")
]


def register(app: typer.Typer) -> None:
    app.add_typer(admin, name="admin")


@admin.command()
def reset_password(name: NameArgument, database: DatabaseOption = None) -> None:
    """Give an account a new, random password, and end its logins and API tokens."""
    from dicehall import moderation

    password = secrets.token_hex(10)
    hashed = asyncio.run(_hash(password))
    shown = _change(database, lambda conn: moderation.reset_password(conn, name, hashed))
    typer.echo(f"{shown} is logged out everywhere. The new password is: {password}")


@admin.command()
def ban(name: NameArgument, database: DatabaseOption = None) -> None:
    """Shut an account out, and take it off the queue, the lobby and the leaderboards."""
    from dicehall import moderation

    shown = _change(database, lambda conn: moderation.set_banned(conn, name, True))
    typer.echo(f"{shown} is banned.")


@admin.command()
def unban(name: NameArgument, database: DatabaseOption = None) -> None:
    """Let a banned account back in, with its tokens and ratings as they were."""
    from dicehall import moderation

    shown = _change(database, lambda conn: moderation.set_banned(conn, name, False))
    typer.echo(f"{shown} is not banned.")


async def _hash(password: str) -> str:
    from dicehall.accounts.passwords import Passwords

    passwords = Passwords()
    try:
        return await passwords.hash(password)
    finally:
        passwords.close()


def _change(database: str | None, work: Callable[["Connection"], str]) -> str:
    from sqlalchemy import inspect
    from sqlalchemy.exc import DatabaseError

    from dicehall.maintenance.moved import check_current
    from dicehall.settings import load_settings
    from dicehall.storage import open_database
    from dicehall.storage.database import describe
    from dicehall.storage.opening import name_of
    from dicehall.storage.sqlite import SqliteDatabase

    where = "Name the server's database with --database."

    def checked(conn: "Connection") -> str:
        if not inspect(conn).has_table("queue_entries"):
            raise CannotStart(f"No Dicehall server has used this database. {where}")
        return work(conn)

    async def run() -> str:
        db = open_database(load_settings(database=database))
        try:
            if isinstance(db, SqliteDatabase):
                if not db.path.is_file():
                    raise CannotStart(f"There is no database at {db.path}. {where}")
                if warning := check_current(db.path, named=database is not None):
                    typer.echo(warning, err=True)
            shown = await db.write(checked)
            typer.echo(f"Changed the database {name_of(db)}.", err=True)
            return shown
        finally:
            await db.close()

    try:
        return asyncio.run(run())
    except Problem as problem:
        raise CannotStart(problem.detail) from None
    except DatabaseError as error:
        raise CannotStart(f"Cannot use the database: {describe(error)}.") from None
