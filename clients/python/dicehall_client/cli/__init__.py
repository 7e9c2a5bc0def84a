"""The commands that talk to a server. Each imports what it needs only when it runs."""

import typer


def register(app: typer.Typer) -> None:
    """Add the client's commands to a command line."""
