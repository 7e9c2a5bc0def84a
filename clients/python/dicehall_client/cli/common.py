"""What the client commands share: `--server`, `--profile`, the saved login, and one-line errors."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from dicehall_client.errors import DicehallError, Unauthenticated, Unreachable
from dicehall_client.links import DEFAULT_SERVER, server_address
from dicehall_client.text import printable

if TYPE_CHECKING:
    from dicehall_client.blocking import BlockingClient

__all__ = ["DEFAULT_PROFILE", "DEFAULT_SERVER", "Profile", "Server", "connect", "fail", "say"]

DEFAULT_PROFILE = "default"
STANDALONE = "dicehall-client"
"""What the command is called when the SDK is installed without the server."""
SERVER_COMMANDS = ("serve", "arena", "verify")
"""The commands that the SDK's messages and docs name, and that only the server has."""


def _address(text: str) -> str:
    try:
        return server_address(text)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


Server = Annotated[
    str,
    typer.Option(
        envvar="DICEHALL_SERVER", metavar="URL", callback=_address, help="The server's address."
    ),
]
Profile = Annotated[
    str,
    typer.Option(
        envvar="DICEHALL_PROFILE", metavar="NAME", help="Which of your saved logins to use."
    ),
]


def say(line: str) -> None:
    """Print a line that may hold other people's text."""
    typer.echo(printable(line))


def fail(message: str) -> NoReturn:
    if Path(sys.argv[0]).stem == STANDALONE:
        message = re.sub(f"`dicehall (?!{'|'.join(SERVER_COMMANDS)})", f"`{STANDALONE} ", message)
    for line in message.splitlines():
        typer.echo(printable(line), err=True)
    raise typer.Exit(1)


@contextmanager
def reported() -> Iterator[None]:
    """Turn the SDK's errors into a sentence and exit status 1."""
    try:
        yield
    except Unreachable as error:
        fail(f"{error.detail}\nStart a server with `dicehall serve`, or name one with --server.")
    except DicehallError as error:
        fail("\n".join([error.detail, *getattr(error, "__notes__", [])]))


def saved_token(server: str, profile: str) -> str | None:
    """DICEHALL_TOKEN if it is set, and otherwise the profile's saved login."""
    from dicehall_client.logins import LoginFile

    if token := os.environ.get("DICEHALL_TOKEN", "").strip():
        return token
    saved = LoginFile(server, profile).load()
    return saved.token if saved else None


@contextmanager
def connect(server: str, profile: str, *, need_login: bool = True) -> Iterator["BlockingClient"]:
    """A blocking client with the saved login. Errors inside the block are `reported`."""
    from dicehall_client.blocking import BlockingClient

    with reported():
        token = saved_token(server, profile)
        advice = "Use `dicehall login` or `dicehall register`."
        if token is None and need_login:
            fail(f"The profile {profile!r} is not logged in to {server}. {advice}")
        with BlockingClient(server, token, patience=20) as client:
            try:
                yield client
            except Unauthenticated as error:
                fail(f"{error.detail} {advice}" if need_login else error.detail)
