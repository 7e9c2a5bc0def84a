"""Looking up the hosts that users name."""

import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Literal

Purpose = Literal["check", "delivery"]


class Resolver:
    """Only a test that builds its own node can replace it.

    A look-up holds a thread until the name server answers. So look-ups have threads of their own,
    and those that a request can ask for are kept apart from those of deliveries.
    """

    def __init__(self) -> None:
        self._threads = {
            "check": ThreadPoolExecutor(4, "resolver"),
            "delivery": ThreadPoolExecutor(128, "resolver"),
        }

    async def addresses(self, host: str, purpose: Purpose) -> list[str]:
        """Every address of a name or of a numeric host, the best first. Raises `OSError`."""
        look_up = partial(socket.getaddrinfo, host.encode(), None, type=socket.SOCK_STREAM)
        found = await asyncio.get_running_loop().run_in_executor(self._threads[purpose], look_up)
        return list(dict.fromkeys(str(entry[4][0]) for entry in found))

    def close(self) -> None:
        for threads in self._threads.values():
            threads.shutdown(wait=False, cancel_futures=True)
