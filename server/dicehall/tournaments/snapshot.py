"""A whole tournament at one version, kept so that each reader need not load and rank it again."""

from collections.abc import Iterable
from functools import cached_property

from sqlalchemy import Connection

from dicehall.pairing.model import Entrant, Event
from dicehall.pairing.standings import Standing, standings
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.records import Entry, Fixture, Tournament, find_entries, find_fixtures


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

    @property
    def event(self) -> Event:
        field = [
            Entrant(entry.id, entry.active, entry.status == "disqualified", entry.byes)
            for entry in self.entries.values()
            if entry.in_field
        ]
        return Event(self.tournament.rules, field, self.fixtures, self.tournament.round)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.event)


class Snapshots:
    """The latest snapshot of the few tournaments that this node has been asked about."""

    def __init__(self, most: int = 32) -> None:
        self._most = most
        self._kept: dict[str, Snapshot] = {}

    def get(self, tournament_id: str) -> Snapshot | None:
        return self._kept.get(tournament_id)

    def keep(self, snapshot: Snapshot) -> Snapshot:
        self._kept.pop(snapshot.tournament.id, None)
        self._kept[snapshot.tournament.id] = snapshot
        if len(self._kept) > self._most:
            del self._kept[next(iter(self._kept))]
        return snapshot
