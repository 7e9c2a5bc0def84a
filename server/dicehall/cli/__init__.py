"""The `dicehall` command. Each module here that has a `register` adds its commands."""

import gc
import importlib
import pkgutil
import sys
from typing import Annotated

import typer

import dicehall_client.cli
from dicehall import __version__
from dicehall.errors import CannotStart
from dicehall.registry import cache_until_registration

COMMAND_MODULES = ("serve", "verify", "admin", "strategy", "operations", "specs")


@cache_until_registration
def build() -> typer.Typer:
    # Typer's own tracebacks show local variables, which may hold passwords and secrets.
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, add_completion=False)

    @app.callback(invoke_without_command=True)
    def dicehall(
        version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        """An open, self-hosted server for dice games."""
        if version:
            typer.echo(f"dicehall {__version__}")
            raise typer.Exit

    for found in pkgutil.iter_modules(__path__):
        if found.name in COMMAND_MODULES:
            importlib.import_module(f"{__name__}.{found.name}").register(app)
    dicehall_client.cli.register(app)
    return app


def main() -> None:
    gc.set_threshold(10_000)  # loading makes many objects and no garbage
    try:
        build()(prog_name="dicehall")
    except CannotStart as error:
        sys.exit(f"dicehall: {error}")
