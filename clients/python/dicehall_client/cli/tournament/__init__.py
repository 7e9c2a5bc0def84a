"""`dicehall tournament …`"""

import typer

from dicehall_client.cli.tournament import (
    entries,
    formats,
    people,
    player_reports,
    reports,
    running,
    settings,
)


def register(app: typer.Typer) -> None:
    commands = typer.Typer(no_args_is_help=True, help="Organise, enter and follow tournaments.")
    for panel, module in (
        ("Setting up", settings),
        ("Setting up", formats),
        ("Entries", entries),
        ("Links, invitations and co-organisers", people),
        ("Running", running),
        ("Running", player_reports),
        ("Following", reports),
    ):
        for name, command in module.COMMANDS.items():
            commands.command(name, rich_help_panel=panel)(command)
    app.add_typer(commands, name="tournament")
