"""The commands that talk to a server. Each imports what it needs only when it runs."""

import typer

from dicehall_client.cli import account, bot, play, season, tournament


def register(app: typer.Typer) -> None:
    """Add the client's commands to a command line."""
    app.command()(play.play)
    app.command()(bot.bot)
    for command in (account.guest, account.register, account.login, account.logout, account.whoami):
        app.command()(command)
    app.add_typer(account.account, name="account")
    app.add_typer(account.token, name="token")
    tournament.register(app)
    app.add_typer(season.season, name="season")


def main() -> None:
    """The command line of the SDK when it is installed without the server."""
    app = typer.Typer(help="A client for Dicehall servers.", no_args_is_help=True)
    register(app)
    app()
