"""`dicehall play`."""

import sys
from typing import Annotated

import typer

from dicehall_client.cli.common import (
    DEFAULT_PROFILE,
    DEFAULT_SERVER,
    Profile,
    Server,
    fail,
    reported,
    say,
)
from dicehall_client.links import LinkedRules, parse_match, parse_rules


def play(
    context: typer.Context,
    link: Annotated[
        str | None,
        typer.Argument(help="A match to join or watch, by its link or id; or a link to rules."),
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = DEFAULT_PROFILE,
    pace: Annotated[
        float,
        typer.Option(min=0, max=10, help="Seconds for which each of the computer's moves shows."),
    ] = 0.7,
) -> None:
    """Play in the terminal."""
    import asyncio
    import importlib.util

    match = rules = None
    if link is not None:
        try:
            rules = parse_rules(link)
            linked_server, match = (rules.server, None) if rules else parse_match(link)
        except ValueError as error:
            fail(str(error))
        source = context.get_parameter_source("server")
        if linked_server and (source is None or source.name != "COMMANDLINE"):
            server = linked_server
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        fail(
            "`dicehall play` needs a terminal, but its input or output is redirected.\n"
            "To play from a program, use `dicehall bot` or the Python SDK."
        )
    if importlib.util.find_spec("textual") is None:
        fail("The terminal client needs Textual: install the SDK with its `terminal` extra.")
    with reported():
        raise typer.Exit(asyncio.run(_run(server, profile, pace, match, rules)))


async def _run(
    server: str, profile: str, pace: float, match: str | None, rules: LinkedRules | None
) -> int:
    from dicehall_client.client import Client
    from dicehall_client.logins import LoginFile
    from dicehall_client.terminal.app import DicehallApp
    from dicehall_client.terminal.session import Session

    async with Client(server, patience=12, timeout=12) as client:
        session = Session(client, LoginFile(server, profile), pace)
        await session.begin()
        app = DicehallApp(session, match, rules)
        await app.run_async()
    for line in session.exit_lines:
        say(line)
    return app.return_code or 0
