"""The way in to tournaments: one to read, or one locked for a change."""

import secrets

from sqlalchemy import Connection, insert

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.ids import new_id
from dicehall.matches import Matches
from dicehall.matches.lifecycle import MatchEnded
from dicehall.notices import Notices
from dicehall.pairing.standings import Standing
from dicehall.storage.tables.tournaments import tournaments
from dicehall.tournaments import access, people, play, queries, results, settings
from dicehall.tournaments.director import Director
from dicehall.tournaments.records import Tournament, find_tournament, fixture_playing
from dicehall.tournaments.requests import TournamentSettings
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.store import TournamentStore


class Tournaments:
    def __init__(self, core: Core, matches: Matches, notices: Notices) -> None:
        self._core = core
        settings.check_formats()
        tournament_matches = play.TournamentMatches(core, matches)
        self._store = TournamentStore(core, tournament_matches, notices)
        self.edit = self._store.edit
        self.in_transaction = self._store.in_transaction
        self.director = Director(core, self._store, tournament_matches)
        matches.listeners.durable(
            MatchEnded,
            "tournament_match_ended",
            self._match_ended,
            wants=lambda match: match.setup.tournament_id is not None,
        )
        core.topics.offer("tournament", self._may_watch, self._readers)

    def create(self, conn: Connection, caller: Caller, given: TournamentSettings) -> Tournament:
        now = self._core.now()
        common, stages = settings.completed(given, now)
        self._core.limits.check_cap("open_tournaments", queries.count_open(conn, caller.account.id))
        tournament = Tournament(new_id(), common, stages, secrets.token_hex(16), now)
        conn.execute(insert(tournaments), tournament.row())
        with self.edit(conn, tournament.id) as edit:
            people.grant(edit, caller.account.id, "creator")
        return edit.tournament

    def find(self, conn: Connection, tournament_id: str, viewer: str | None) -> Tournament:
        """A private tournament is `NotFound` to outsiders."""
        tournament = find_tournament(conn, tournament_id)
        access.check_visible(conn, tournament, viewer)
        return tournament

    async def view(self, tournament_id: str, viewer: str | None) -> Snapshot:
        await self._may_watch(tournament_id, viewer)
        return await self._store.snapshot(tournament_id)

    async def ranked(self, tournament_id: str) -> Snapshot:
        """The tournament with its standings worked out, for the server's own use."""
        snapshot = await self._store.snapshot(tournament_id)
        await self.rank(snapshot, None, Requester(f"standings:{tournament_id}"))
        return snapshot

    async def rank(
        self, snapshot: Snapshot, stage: int | None, who: Requester | None = None
    ) -> list[Standing]:
        if not snapshot.is_ranked(stage):
            await self._core.work.compute(lambda: snapshot.standings_of(stage), who)
        return snapshot.standings_of(stage)

    async def _may_watch(self, tournament_id: str, viewer: str | None) -> None:
        await self._core.db.read(lambda conn: self.find(conn, tournament_id, viewer))

    async def _readers(self, tournament_id: str, accounts: set[str | None]) -> set[str | None]:
        return await self._core.db.read(
            lambda conn: access.readers(conn, find_tournament(conn, tournament_id), accounts)
        )

    def _match_ended(self, conn: Connection, ended: MatchEnded) -> None:
        """A match that a pairing no longer points to was stopped or overruled, and is ignored."""
        assert ended.tournament is not None
        with self.edit(conn, ended.tournament, invalidates_pairing=False) as edit:
            if fixture := fixture_playing(conn, ended.match):
                results.count_match(edit, fixture, ended)
