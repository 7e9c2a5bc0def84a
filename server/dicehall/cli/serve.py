"""`dicehall serve`."""

import gc
from typing import Annotated, Any

import typer


def register(app: typer.Typer) -> None:
    app.command()(serve)


def _option(metavar: str, description: str) -> Any:
    return typer.Option(metavar=metavar, help=description, show_default=False)


# The values are taken as text, so that a flag and its variable are checked by the same rule.
def serve(
    host: Annotated[
        str | None, _option("ADDRESS", "Where to listen: 127.0.0.1, or 0.0.0.0 for your network.")
    ] = None,
    port: Annotated[str | None, _option("N", "The port: 8000, or 0 for any free one.")] = None,
    database: Annotated[
        str | None, _option("URL", "sqlite:///dicehall.db, or postgresql://user:password@host/name")
    ] = None,
    bus: Annotated[
        str | None, _option("URL", "redis://host:port, which joins several nodes into one service.")
    ] = None,
    public_url: Annotated[str | None, _option("URL", "The address that links carry.")] = None,
    name: Annotated[str | None, _option("TEXT", "What the hall is called.")] = None,
    welcome: Annotated[str | None, _option("TEXT", "A line that greets its visitors.")] = None,
    registration: Annotated[
        str | None, _option("open|invite|closed", "Who may register. By default, anyone.")
    ] = None,
    no_guests: Annotated[bool, typer.Option("--no-guests", help="Refuse to make guests.")] = False,
    members_only: Annotated[
        bool, typer.Option("--members-only", help="Hide everything from those not signed in.")
    ] = False,
    workers: Annotated[
        str | None, _option("N", "Run N nodes on this port. Needs PostgreSQL and --bus.")
    ] = None,
    trusted_proxies: Annotated[
        str | None, _option("LIST", "Addresses or networks whose X-Forwarded-For is believed.")
    ] = None,
    log_format: Annotated[str | None, _option("text|json", "How log lines are written.")] = None,
    log_level: Annotated[
        str | None, _option("LEVEL", "debug, info (the default), warning or error.")
    ] = None,
    no_rate_limits: Annotated[
        bool, typer.Option("--no-rate-limits", help="Lift every rate limit and cap.")
    ] = False,
    chaos: Annotated[
        bool, typer.Option("--chaos", help="Misbehave on purpose, to test clients. Loopback only.")
    ] = False,
    chaos_seed: Annotated[str | None, _option("N", "The seed of that misbehaviour.")] = None,
) -> None:
    """Run the server. Each option is also a variable, such as DICEHALL_PORT."""
    gc.disable()  # loading makes many objects and no garbage; `collect_in_steps` takes over
    from dicehall.cli.launch import launch
    from dicehall.settings import load_settings

    settings = load_settings(
        host=host,
        port=port,
        database=database,
        bus=bus,
        public_url=public_url,
        name=name,
        welcome=welcome,
        registration=registration,
        no_guests=no_guests or None,
        members_only=members_only or None,
        workers=workers,
        trusted_proxies=trusted_proxies,
        log_format=log_format,
        log_level=log_level,
        no_rate_limits=no_rate_limits or None,
        chaos=chaos or None,
        chaos_seed=chaos_seed,
    )
    launch(settings)
