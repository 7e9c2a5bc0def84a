"""The right of a tournament's organisers to open its matches, private ones included."""

from collections.abc import Callable, Collection
from functools import partial

from sqlalchemy import Connection, select

from dicehall.core import Core
from dicehall.matches.audience import Subscriber
from dicehall.matches.model import Setup
from dicehall.storage import Database
from dicehall.storage.tables.tournaments import roles


async def check_may_read(db: Database, setup: Setup, account_id: str | None) -> None:
    """A private match is `NotFound` to all but its players and its tournament's organisers."""
    if setup.visible_to(account_id):
        return
    tournament_id = setup.overseen_by
    if tournament_id is None or (tournament_id, account_id) not in await db.read(
        partial(_organisers, [tournament_id])
    ):
        setup.check_visible(account_id)


class Overseers:
    """The subscribers who follow a private match only because they organise its tournament."""

    def __init__(self, core: Core, unsubscribe: Callable[[Subscriber, str], None]) -> None:
        self._db = core.db
        self._unsubscribe = unsubscribe
        self._tournaments: dict[tuple[Subscriber, str], str] = {}
        core.jobs.every(1, self._drop_former)

    async def check(self, reader: Subscriber, setup: Setup) -> None:
        await check_may_read(self._db, setup, reader.account_id)

    def add(self, reader: Subscriber, setup: Setup) -> None:
        if setup.tournament_id and not setup.visible_to(reader.account_id):
            self._tournaments[reader, setup.id] = setup.tournament_id

    def remove(self, reader: Subscriber, match_id: str) -> None:
        self._tournaments.pop((reader, match_id), None)

    async def _drop_former(self) -> None:
        if following := dict(self._tournaments):
            present = await self._db.read(partial(_organisers, set(following.values())))
            for (reader, match_id), tournament_id in following.items():
                if (tournament_id, reader.account_id) not in present:
                    self._unsubscribe(reader, match_id)


def _organisers(tournament_ids: Collection[str], conn: Connection) -> set[tuple[str, str | None]]:
    query = select(roles.c.tournament_id, roles.c.account_id).where(
        roles.c.tournament_id.in_(tournament_ids), roles.c.role.in_(("creator", "organiser"))
    )
    return {(row.tournament_id, row.account_id) for row in conn.execute(query)}
