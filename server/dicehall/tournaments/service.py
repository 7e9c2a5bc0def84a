"""The way in to tournaments: one to read, or one locked for a change."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from sqlalchemy import Connection, bindparam, insert, update

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.ids import new_id
from dicehall.matches import Matches
from dicehall.matches.ledger import TOURNAMENT_MATCH_ENDED
from dicehall.notices import Notices
from dicehall.storage import after_commit
from dicehall.storage.tables.tournaments import tournaments
from dicehall.tournaments import access, people, play, queries, results, settings
from dicehall.tournaments.director import Director
from dicehall.tournaments.docket import Docket
from dicehall.tournaments.records import Tournament, find_tournament, fixture_playing
from dicehall.tournaments.requests import TournamentSettings
from dicehall.tournaments.snapshot import Snapshot, Snapshots

_STORE = update(tournaments).where(tournaments.c.id == bindparam("which"))


class Tournaments:
    def __init__(self, core: Core, matches: Matches, notices: Notices) -> None:
        self._core = core
        self._notices = notices
        self._snapshots = Snapshots()
        self.play = play.Play(core, matches)
        self.director = Director(core, self)
        core.outbox.handle(TOURNAMENT_MATCH_ENDED, self._match_ended)
        core.topics.offer("tournament", self._may_watch)

    def create(self, conn: Connection, caller: Caller, given: TournamentSettings) -> Tournament:
        self._core.limits.check_cap("open_tournaments", queries.count_open(conn, caller.account.id))
        now = self._core.now()
        tournament = Tournament(
            new_id(), settings.completed(given, now), secrets.token_hex(16), now
        )
        conn.execute(insert(tournaments), tournament.row())
        with self.docket(conn, tournament.id) as docket:
            people.grant(docket, caller.account.id, "creator")
        return docket.tournament

    def find(self, conn: Connection, tournament_id: str, viewer: str | None) -> Tournament:
        """A private tournament is `NotFound` to outsiders."""
        tournament = find_tournament(conn, tournament_id)
        access.check_visible(conn, tournament, viewer)
        return tournament

    async def snapshot(self, tournament_id: str) -> Snapshot:
        earlier = self._snapshots.get(tournament_id)

        def load(conn: Connection) -> Snapshot:
            return Snapshot.load(conn, find_tournament(conn, tournament_id), earlier)

        return self._snapshots.keep(await self._core.db.read(load))

    async def view(self, tournament_id: str, viewer: str | None) -> Snapshot:
        await self._may_watch(tournament_id, viewer)
        return await self.snapshot(tournament_id)

    @contextmanager
    def docket(
        self,
        conn: Connection,
        tournament_id: str,
        caller: Caller | None = None,
        *,
        spoils: bool = True,
    ) -> Iterator[Docket]:
        """Lock a tournament. On leaving, store it and have the director see to what follows."""
        tournament = find_tournament(conn, tournament_id, lock=True)
        tournament.version += 1
        now = self._core.now()
        docket = Docket(conn, tournament, now, caller, self.play, self._notices, spoils)
        yield docket
        tournament.basis += docket.spoils
        tournament.due_at = 0
        row = tournament.row()
        conn.execute(_STORE, {"which": row.pop("id"), **row})
        after_commit(conn, partial(self.director.wake, tournament_id))

    async def _may_watch(self, tournament_id: str, viewer: str | None) -> None:
        await self._core.db.read(lambda conn: self.find(conn, tournament_id, viewer))

    def _match_ended(self, conn: Connection, ended: dict[str, Any]) -> None:
        """A match that a pairing no longer points to was stopped or overruled, and is ignored."""
        with self.docket(conn, ended["tournament"], spoils=False) as docket:
            if fixture := fixture_playing(conn, ended["match"]):
                results.count_match(docket, fixture, play.outcome(conn, fixture, ended))
