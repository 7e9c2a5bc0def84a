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

    from dicehall.accounts import Account
    from dicehall.moderation.log import Act

admin = typer.Typer(
    no_args_is_help=True, help="Appoint moderators, invite, ban, or reset a password."
)

NameArgument = Annotated[str, typer.Argument(help="The account's name, in any case.")]
DatabaseOption = Annotated[
    str | None, typer.Option(help="The server's database. By default, DICEHALL_DATABASE.")
]


def register(app: typer.Typer) -> None:
    app.add_typer(admin, name="admin")


@admin.command()
def appoint(name: NameArgument, database: DatabaseOption = None) -> None:
    """Make a registered account a moderator."""
    from dicehall.moderation.accounts import set_moderator

    shown = _change_account(database, name, lambda act, it: set_moderator(act, it, True))
    typer.echo(f"{shown} is a moderator. Their page is /moderation.")


@admin.command()
def dismiss(name: NameArgument, database: DatabaseOption = None) -> None:
    """Make a moderator an ordinary account again."""
    from dicehall.moderation.accounts import set_moderator

    shown = _change_account(database, name, lambda act, it: set_moderator(act, it, False))
    typer.echo(f"{shown} is not a moderator.")


@admin.command()
def moderators(database: DatabaseOption = None) -> None:
    """List the moderators."""
    from dicehall.moderation import accounts

    names = _run(database, lambda act: "\n".join(accounts.moderators(act.conn)), changes=False)
    typer.echo(names or "There are no moderators. `dicehall admin appoint NAME` makes one.")


@admin.command()
def invite(
    uses: Annotated[int, typer.Option(help="How many accounts can register with it.")] = 1,
    days: Annotated[int, typer.Option(help="How long it lasts.")] = 14,
    public_url: Annotated[
        str | None, typer.Option(help="The hall's address. By default, DICEHALL_PUBLIC_URL.")
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Print a link with which to register, where that is by invitation."""
    from dicehall.moderation import invitations
    from dicehall.settings import load_settings

    settings = load_settings(public_url=public_url, database=database)
    code = _run(database, lambda act: invitations.issue(act, uses, days)["code"])
    typer.echo(invitations.link(settings.public_url or f"http://127.0.0.1:{settings.port}", code))


@admin.command()
def reset_password(name: NameArgument, database: DatabaseOption = None) -> None:
    """Give an account a new, random password, and end its logins and API tokens."""
    from dicehall.moderation import accounts

    password = secrets.token_hex(10)
    hashed = asyncio.run(_hash(password))
    shown = _change_account(
        database, name, lambda act, it: accounts.reset_password(act, it, hashed)
    )
    typer.echo(f"{shown} is logged out everywhere. The new password is: {password}")


@admin.command()
def ban(name: NameArgument, database: DatabaseOption = None) -> None:
    """Shut an account out, withdraw it from its tournaments, and take it off every list."""
    from dicehall.moderation.accounts import set_banned

    shown = _change_account(database, name, lambda act, it: set_banned(act, it, True))
    typer.echo(f"{shown} is banned.")


@admin.command()
def unban(name: NameArgument, database: DatabaseOption = None) -> None:
    """Let a banned account back in, with its tokens and ratings as they were."""
    from dicehall.moderation.accounts import set_banned

    shown = _change_account(database, name, lambda act, it: set_banned(act, it, False))
    typer.echo(f"{shown} is not banned.")


@admin.command()
def recount(database: DatabaseOption = None) -> None:
    """Check the stored ratings and totals against the matches. Best done while nobody plays."""
    from dicehall import ratings
    from dicehall.matches import totals

    def compare(act: "Act") -> str:
        stored, right = ratings.stored_ratings(act.conn), ratings.recount(act.conn)
        faults = [
            f"{key[0]} has {stored.get(key)} at {key[1]}, not {right.get(key)}."
            for key in sorted(stored.keys() | right.keys())
            if stored.get(key) != right.get(key)
        ]
        return "\n".join([*faults, *totals.differences(act.conn)])

    faults = _run(database, compare, changes=False)
    typer.echo(faults or "The ratings and totals agree with the matches.")
    raise typer.Exit(1 if faults else 0)


async def _hash(password: str) -> str:
    from dicehall.accounts.passwords import Passwords

    passwords = Passwords()
    try:
        return await passwords.hash(password)
    finally:
        passwords.close()


def _change_account(
    database: str | None, name: str, change: Callable[["Act", "Account"], None]
) -> str:
    """Gives the account's name as it is stored."""
    from dicehall.moderation.accounts import named

    def work(act: "Act") -> str:
        account = named(act.conn, name)
        change(act, account)
        return account.name

    return _run(database, work)


def _run(database: str | None, work: Callable[["Act"], str], *, changes: bool = True) -> str:
    from sqlalchemy import inspect
    from sqlalchemy.exc import DatabaseError

    from dicehall.maintenance.moved import check_current
    from dicehall.moderation.log import Act
    from dicehall.settings import load_settings
    from dicehall.storage import open_database
    from dicehall.storage.database import describe
    from dicehall.storage.opening import name_of
    from dicehall.storage.sqlite import SqliteDatabase
    from dicehall.times import system_clock

    where = "Name the server's database with --database."

    def checked(conn: "Connection") -> str:
        if not inspect(conn).has_table("queue_entries"):
            raise CannotStart(f"No Dicehall server has used this database. {where}")
        if not inspect(conn).has_table("moderation_log"):
            raise CannotStart("This database is from an older version. Start the server once.")
        return work(Act(conn, system_clock()))

    async def run() -> str:
        db = open_database(load_settings(database=database))
        try:
            if isinstance(db, SqliteDatabase):
                if not db.path.is_file():
                    raise CannotStart(f"There is no database at {db.path}. {where}")
                if warning := check_current(db.path, named=database is not None):
                    typer.echo(warning, err=True)
            shown = await (db.write if changes else db.read)(checked)
            typer.echo(f"{'Changed' if changes else 'Read'} the database {name_of(db)}.", err=True)
            return shown
        finally:
            await db.close()

    try:
        return asyncio.run(run())
    except Problem as problem:
        raise CannotStart(problem.detail) from None
    except DatabaseError as error:
        raise CannotStart(f"Cannot use the database: {describe(error)}.") from None
