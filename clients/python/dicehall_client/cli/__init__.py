"""The commands that talk to a server. Each imports what it needs only when it runs."""

import typer

from dicehall_client.cli import account, bot, play, reference, season, tournament
from dicehall_client.cli.common import SERVER_COMMANDS, STANDALONE, fail


def register(app: typer.Typer) -> None:
    """Add the client's commands to a command line."""
    app.command()(play.play)
    app.command()(bot.bot)
    app.command()(reference.reference)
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
    anything = {"ignore_unknown_options": True, "allow_extra_args": True}
    for name in SERVER_COMMANDS:
        app.command(name, hidden=True, context_settings=anything)(_needs_the_server)
    app(prog_name=STANDALONE)


def _needs_the_server(context: typer.Context) -> None:
    fail(
        f"`{context.info_name}` needs the rules, which are in the package dicehall and not in the "
        f"SDK. Install that in place of {STANDALONE}."
    )
