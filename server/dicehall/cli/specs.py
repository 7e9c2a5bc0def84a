"""`dicehall spec`: the specifications, without starting a server."""

import json
from typing import Annotated, Literal

import typer


def register(app: typer.Typer) -> None:
    app.command()(spec)


def spec(
    which: Annotated[
        Literal["openapi", "asyncapi"], typer.Argument(help="The routes, or the socket.")
    ] = "openapi",
) -> None:
    """Print the API's specification as JSON, for a client generator."""
    from dicehall.api import specs  # the whole server, which other commands do not wait for

    typer.echo(json.dumps(specs.openapi() if which == "openapi" else specs.asyncapi(), indent=2))
