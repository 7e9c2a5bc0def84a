"""A whole tournament at one version, kept so that each reader need not load and rank it again."""

from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import Connection

from dicehall.pairing.model import Entrant, Step, TournamentState
from dicehall.pairing.standings import Standing
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.records import Entry, Fixture, Tournament, find_entries, find_fixtures
from dicehall.tournaments.stages import Stage


class Snapshot:
    """Never changed once made, so any thread may use it."""

    def __init__(
        self, tournament: Tournament, entries: Iterable[Entry], fixtures: Iterable[Fixture]
    ) -> None:
        self.tournament = tournament
        self.entries = {entry.id: entry for entry in entries}
        self.fixtures = sorted(fixtures, key=lambda fixture: (fixture.round, fixture.position))

    @classmethod
    def load(
        cls, conn: Connection, tournament: Tournament, earlier: "Snapshot | None" = None
    ) -> "Snapshot":
        """Given an earlier snapshot, it reads only the pairings that have changed since."""
        since = -1
        kept: dict[str, Fixture] = {}
        if earlier and earlier.tournament.version == tournament.version:
            return earlier
        if earlier and tournament.removed <= earlier.tournament.version < tournament.version:
            since = earlier.tournament.version
            kept = {fixture.id: fixture for fixture in earlier.fixtures}
        changed = find_fixtures(conn, tournament.id, pairings.c.version > since)
        kept.update((fixture.id, fixture) for fixture in changed)
        return cls(tournament, find_entries(conn, tournament.id), kept.values())

    def state(self, stage: Stage) -> TournamentState:
        """A stage that has begun, as its format sees it."""
        tournament = self.tournament
        field = [
            Entrant(entry.id, entry.active, entry.status == "disqualified", entry.byes)
            for entry in self.entries.values()
            if entry.in_field
        ]
        own = [fixture for fixture in self.fixtures if fixture.stage == stage.number]
        is_over = stage.number < tournament.stage_number
        round = tournament.stages[stage.number].rounds_before if is_over else tournament.round
        return stage.state(field, own, round, tournament.through, tournament.lot)

    def next_step(self, now: int) -> Step:
        stage = self.tournament.stage
        return stage.next_step(self.state(stage), now)

    def standings_of(self, stage: Stage) -> list[Standing]:
        return stage.standings(self.state(stage))

    @cached_property
    def standings(self) -> list[Standing]:
        """Those of the current stage."""
        return self.standings_of(self.tournament.stage)
