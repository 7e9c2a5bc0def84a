"""`dicehall serve`."""

import asyncio
import logging
import signal
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(serve)


def serve(
    host: Annotated[str | None, typer.Option(help="The address to listen on.")] = None,
    port: Annotated[int | None, typer.Option(help="The port to listen on.")] = None,
    database: Annotated[str | None, typer.Option(help="A SQLite or PostgreSQL URL.")] = None,
    bus: Annotated[str | None, typer.Option(help="redis://host:port")] = None,
    public_url: Annotated[str | None, typer.Option(help="The address in links.")] = None,
    no_rate_limits: Annotated[bool, typer.Option("--no-rate-limits")] = False,
) -> None:
    """Run the server."""
    import uvloop

    from dicehall.app import running
    from dicehall.settings import load_settings

    settings = load_settings(
        host=host,
        port=port,
        database=database,
        bus=bus,
        public_url=public_url,
        no_rate_limits=no_rate_limits or None,
    )

    async def run() -> None:
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
        async with running(settings) as node:
            print(f"Dicehall is at http://{settings.host}:{node.port}", flush=True)
            await stop.wait()

    logging.basicConfig(level=logging.WARNING)
    uvloop.run(run())
