"""Take the port, then serve on it: in this process, or in several workers."""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection

from dicehall import logs
from dicehall.app import bind, running
from dicehall.errors import CannotStart
from dicehall.process import network, runtime
from dicehall.process.collector import collect_in_steps
from dicehall.process.supervisor import Supervisor, on_supervisor_exit
from dicehall.settings import Settings

log = logging.getLogger("dicehall")


def launch(settings: Settings) -> None:
    runtime.raise_open_files_limit()
    with bind(settings.host, settings.port) as listener:
        host, port = listener.getsockname()[:2]
        settings = settings.model_copy(
            update={"port": port, "public_url": settings.public_url or network.lan_url(host, port)}
        )
        announce = partial(_announce, settings, host)
        with logs.to_standard_error(settings):
            if settings.workers == 1:
                runtime.run(_serve(settings, listener, announce))
            else:
                Supervisor(settings, listener, _work).run(announce)


def _announce(settings: Settings, host: str) -> None:
    own = network.own_url(host, settings.port)
    # JSON lines are for a log collector, which may read both streams and must find nothing else.
    say: Callable[[str], None] = partial(print, flush=True)
    if settings.log_format == "json":
        say = log.info
    say(f"Dicehall is at {own}")
    if settings.public_url not in (None, own):
        say(f"Others can join at {settings.public_url}")


async def _serve(
    settings: Settings,
    listener: socket.socket,
    ready: Callable[[], object],
    supervisor: Connection | None = None,
) -> None:
    stopping = asyncio.Event()
    stop = partial(asyncio.get_running_loop().call_soon_threadsafe, stopping.set)
    if supervisor is not None:
        on_supervisor_exit(supervisor, stop)
    with runtime.on_stop_signals(stop, second_kills=supervisor is None):
        async with running(settings, listener) as node:
            node.hall.core.jobs.spawn(collect_in_steps(node.hall.core.work.anyone_is_playing))
            ready()
            await stopping.wait()
            runtime.exit_within()
            log.info("Stopping: finishing requests, and closing sockets with 1012")


def _work(settings: Settings, listener: socket.socket, supervisor: Connection) -> None:
    """A worker's whole life. It reports None once it serves, or else why it cannot."""
    with logs.to_standard_error(settings):
        try:
            runtime.run(_serve(settings, listener, partial(supervisor.send, None), supervisor))
        except CannotStart as error:
            with suppress(BrokenPipeError):  # another worker has said so first
                supervisor.send(str(error))
        except BrokenPipeError:
            pass  # the supervisor stopped before this worker was ready
