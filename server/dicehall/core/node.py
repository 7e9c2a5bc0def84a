"""One node's database, bus, clock and background work."""

import logging
import secrets

from dicehall.bus import Bus
from dicehall.core.jobs import Jobs
from dicehall.core.limits import Limits
from dicehall.core.outbox import Outbox
from dicehall.core.peers import Peers
from dicehall.core.topics import Topics
from dicehall.core.uptime import Uptime
from dicehall.core.work import SharedWork
from dicehall.errors import CannotStart, Unavailable
from dicehall.settings import Settings
from dicehall.storage import open_database
from dicehall.storage.writer import Writer
from dicehall.times import Clock, system_clock

log = logging.getLogger(__name__)

STUCK_SECONDS = 30


class Chance:
    """The source of secrets and lots. Only a test that builds its own node can replace it."""

    def secret(self) -> bytes:
        return secrets.token_bytes(32)

    def below(self, count: int) -> int:
        return secrets.randbelow(count)


class Core:
    def __init__(
        self, settings: Settings, clock: Clock = system_clock, chance: Chance | None = None
    ) -> None:
        self.settings = settings
        self.now = clock
        self.chance = chance or Chance()
        self.db = open_database(settings)
        self.writer = Writer(self.db, settings.max_pending)
        self.bus = _open_bus(settings)
        self.jobs = Jobs()
        self.work = SharedWork()
        self.limits = Limits(settings, self.bus, self.jobs)
        self.uptime = Uptime(self.db, clock, self.jobs)
        self.outbox = Outbox(self.db, clock, self.jobs)
        self.peers = Peers(self.db, self.bus)
        self.topics = Topics(self.bus, self.jobs)
        self.jobs.every(5, self._keep_claim)
        if self.bus.joins_nodes:
            self.jobs.every(1, self.peers.admit_failures)

    async def start(self) -> None:
        await self.db.claim(alone=not self.bus.joins_nodes)
        await self.db.migrate()
        try:
            service = await self.uptime.start()
            await self.peers.start()
        except Unavailable as error:
            cause = getattr(error.__cause__, "orig", error.__cause__) or error.detail
            raise CannotStart(f"Cannot write to the database: {cause}.") from None
        await self.bus.start(service)

    async def check_health(self) -> None:
        """Raise `Unavailable` if this node cannot do its work."""
        if stuck := self.work.stuck(STUCK_SECONDS):
            raise Unavailable(f"The queue of {stuck[0]} is stuck.")
        await self.db.check()

    async def close(self) -> None:
        self.work.close()
        await self.jobs.close()
        await self.writer.drain()
        await self.db.close()
        await self.bus.close()

    async def _keep_claim(self) -> None:
        """A restart of PostgreSQL forgets who its servers are."""
        try:
            await self.db.claim(alone=not self.bus.joins_nodes)
        except CannotStart as error:
            log.warning("%s", error)


def _open_bus(settings: Settings) -> Bus:
    if settings.bus is None:
        return Bus()
    from dicehall.bus.redis import RedisBus  # a single node need not load the client

    try:
        return RedisBus(settings.bus)
    except ValueError:
        raise CannotStart("--bus takes an address such as redis://host:6379.") from None
