"""A sparring server: it does on purpose what a bad network and a newer server do now and then.

It stands between the server and the wire, so it cannot touch the dice or the stored log.
"""

from itertools import count
from random import Random

from starlette.types import ASGIApp

from dicehall.api.chaos.answers import UnreliableApplication
from dicehall.api.chaos.link import UnreliableLink
from dicehall.api.chaos.novelties import Novelties
from dicehall.api.socket.link import Link

__all__ = ["Chaos"]


class Chaos:
    """Given a seed, the nth request and the nth socket always meet the same faults."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._novelties = Novelties(seed)
        self._requests = count()
        self._sockets = count()

    def wrap_application(self, application: ASGIApp) -> ASGIApp:
        def next_luck() -> Random:
            return Random(f"{self._seed}:request:{next(self._requests)}")

        return UnreliableApplication(application, next_luck, self._novelties)

    def wrap_link(self, link: Link) -> Link:
        luck = Random(f"{self._seed}:socket:{next(self._sockets)}")
        return UnreliableLink(link, luck, self._novelties)
