"""One successful use of every route and every socket message, on a server in this process.

The specifications' examples are recorded from it, and a release's database begins with it.
It opens with a rated match, and then visits each module of `features/`.
"""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field

from tests.support.discovery import modules_of
from tests.support.servers import Server
from tests.support.tour import features
from tests.support.tour.opening import play_a_rated_match
from tests.support.wire import WITNESSES, Player


@dataclass
class Tour:
    server: Server
    ada: Player
    bo: Player
    finished: str | None = None
    """The rated match that Ada and Bo have played."""
    sent: list[dict] = field(default_factory=list)
    """What was sent on the sockets."""

    async def socket(self, player):
        """A socket that has said hello, and a function that sends on it and gives the answer."""
        socket = await self.server.connect()

        async def ask(type, **fields):
            self.sent.append({"type": type, "id": len(self.sent) + 1, **fields})
            await socket.connection.send(json.dumps(self.sent[-1]))
            return await socket.next(id=len(self.sent))

        await ask("hello", token=player.token)
        return socket, ask


@contextmanager
def watching():
    """Gather every answer and push."""
    seen = []
    WITNESSES.append(seen.append)
    try:
        yield seen
    finally:
        WITNESSES.remove(seen.append)


async def take_tour(server):
    await server.register("Ada")
    tour = Tour(server, await server.log_in("Ada"), await server.register("Bo"))
    tour.finished = await play_a_rated_match(tour)
    for feature in modules_of(features).values():
        await feature.visit(tour)
    return tour
