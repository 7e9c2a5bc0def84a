"""Logging in and out, and looking after an account and its API tokens."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    connect,
    fail,
    say,
)
from dicehall_client.errors import Unauthenticated
from dicehall_client.links import code_of

if TYPE_CHECKING:
    from dicehall_client.blocking import BlockingClient
    from dicehall_client.models.accounts import Account, Login

account = typer.Typer(help="Look after your account.", no_args_is_help=True)
token = typer.Typer(help="Personal API tokens, for bots and scripts.", no_args_is_help=True)

FromStdin = Annotated[
    bool, typer.Option("--password-stdin", help="Read passwords from standard input, one a line.")
]
Force = Annotated[bool, typer.Option("--force", help="Do it even though a guest is lost by it.")]
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def guest(
    name: Annotated[str | None, typer.Argument()] = None,
    force: Force = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Become a guest, and save the login."""
    with connect(server, profile, need_login=False) as client:
        _spare_guest(client, profile, force)
        _save(client.guest(name), server, profile)


def register(
    name: str,
    bot: Annotated[bool, typer.Option("--bot", help="Mark the account as a bot.")] = False,
    invitation: Annotated[
        str | None,
        typer.Option(metavar="LINK", help="An invitation link, if the hall asks for one."),
    ] = None,
    password_stdin: FromStdin = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Register an account, and save the login. The profile's guest keeps everything."""
    with connect(server, profile, need_login=False) as client:
        current = _saved_account(client, profile)
        if current is None or not current.guest:
            client.use_token(None)
        chosen, code = _password(password_stdin, new=True), invitation and code_of(invitation)
        _save(client.register(name, chosen, invitation=code), server, profile)
        if bot:
            client.account.declare_bot()
            say("It is marked as a bot.")


def login(
    name: str,
    password_stdin: FromStdin = False,
    force: Force = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Log in, and save the login."""
    with connect(server, profile, need_login=False) as client:
        _spare_guest(client, profile, force)
        _save(client.log_in(name, _password(password_stdin)), server, profile)


def logout(
    force: Force = False, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """End the saved login, here and on the server."""
    from dicehall_client.logins import LoginFile

    with connect(server, profile, need_login=False) as client:
        if _spare_guest(client, profile, force) is not None:
            client.log_out()
        LoginFile(server, profile).forget()
    say("Logged out.")


def whoami(server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """Show whose login is in use."""
    with connect(server, profile) as client:
        me = client.me()
    kind = "bot" if me.bot else "guest" if me.guest else "registered"
    say(f"{me.name} ({kind}, id {me.id}) on {server}")


@account.command()
def rename(name: str, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """Change your name."""
    with connect(server, profile) as client:
        say(f"You are now {client.account.rename(name).name}.")


@account.command()
def password(
    password_stdin: FromStdin = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Change your password (the old one, then the new), which ends your other logins."""
    with connect(server, profile) as client:
        old = _password(password_stdin, "Old password")
        client.account.change_password(old, _password(password_stdin, "New password", new=True))
    say("The password is changed.")


@account.command()
def declare_bot(
    yes: Yes = False, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE
) -> None:
    """Mark the account as a bot, for good."""
    with connect(server, profile) as client:
        _confirm(f"Mark {client.me().name} as a bot, for good?", yes)
        say(f"{client.account.declare_bot().name} is marked as a bot.")


@account.command()
def export(file: Path, server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """Save all that the server holds about you, as JSON, in a new file."""
    from dicehall_client.logins import write_json

    if file.exists():
        fail(f"{file} exists already: name a new file.")
    with connect(server, profile) as client:
        document = client.account.export()
    try:
        write_json(file, document)
    except OSError as error:
        fail(f"{file} cannot be written: {error.strerror}.")
    say(f"Saved as {file}.")


@account.command()
def delete(
    yes: Yes = False,
    password_stdin: FromStdin = False,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Delete your account, for good."""
    from dicehall_client.logins import LoginFile

    with connect(server, profile) as client:
        me = client.me()
        _confirm(f"Delete {me.name}, for good?", yes)
        client.account.delete(None if me.guest else _password(password_stdin))
        logins = LoginFile(server, profile)
        if (saved := logins.load()) and saved.token == client.token:
            logins.forget()
    say(f"{me.name} is deleted.")


@token.command()
def create(
    name: str,
    scope: Annotated[
        list[str] | None,
        typer.Option(help="read, play or organise; may be repeated.", show_default="play"),
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Create a token, and print it. It cannot be shown again."""
    with connect(server, profile) as client:
        say(client.account.create_token(name, scope or ["play"]).token)


@token.command("list")
def list_tokens(server: Server = DEFAULT_SERVER, profile: Profile = DEFAULT_PROFILE) -> None:
    """List your tokens: id, scopes and name."""
    with connect(server, profile) as client:
        for entry in client.account.tokens():
            say(f"{entry.id}  {','.join(entry.scopes):<18}  {entry.name}")


@token.command()
def revoke(
    which: Annotated[str, typer.Argument(metavar="NAME_OR_ID")],
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
) -> None:
    """Revoke a token, which closes its sockets."""
    with connect(server, profile) as client:
        found = [entry for entry in client.account.tokens() if which in (entry.id, entry.name)]
        if len(found) != 1:
            fail(f"{len(found)} tokens are called {which!r}: `dicehall token list` gives the ids.")
        client.account.revoke_token(found[0].id)
    say(f"{found[0].name} is revoked.")


def _saved_account(client: "BlockingClient", profile: str) -> "Account | None":
    """Whose the profile's login is, if it still holds; DICEHALL_TOKEN has no say here."""
    from dicehall_client.logins import LoginFile

    saved = LoginFile(client.server, profile).load()
    client.use_token(saved and saved.token)
    try:
        return client.me() if saved else None
    except Unauthenticated:
        return None


def _spare_guest(client: "BlockingClient", profile: str, force: bool) -> "Account | None":
    current = _saved_account(client, profile)
    if current is not None and current.guest and not force:
        fail(
            f"The profile {profile!r} holds the guest {current.name}, who could never log in again."
            "\nKeep the guest with `dicehall register`, name another --profile, or add --force."
        )
    return current


def _save(login: "Login", server: str, profile: str) -> None:
    from dicehall_client.logins import LoginFile, SavedLogin

    LoginFile(server, profile).save(SavedLogin(login.token, login.account.name))
    say(f"Logged in to {server} as {login.account.name}.")


def _password(from_stdin: bool, prompt: str = "Password", *, new: bool = False) -> str:
    if from_stdin:
        return sys.stdin.readline().rstrip("\r\n").removeprefix("\ufeff")
    if not sys.stdin.isatty():
        fail("There is no terminal to ask for a password on: use --password-stdin.")
    return str(typer.prompt(prompt, hide_input=True, confirmation_prompt=new))


def _confirm(question: str, yes: bool) -> None:
    if not yes:
        if not sys.stdin.isatty():
            fail("There is no terminal to ask on: add --yes.")
        say(question)
        typer.confirm("Go ahead", abort=True)
