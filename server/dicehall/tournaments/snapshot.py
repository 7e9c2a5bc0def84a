"""A whole tournament at one version, kept so that each reader need not load and rank it again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from dicehall.checkpoints import checkpoint
from dicehall.pairing.cut import overall
from dicehall.pairing.model import Step, TournamentState
from dicehall.pairing.standings import Standing
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.tournaments import round_dates
from dicehall.tournaments.records import Entry, Fixture, Tournament
from dicehall.tournaments.stages import Stage

Rows = Sequence[Row[*tuple[Any, ...]]]


class Snapshot:
    """Never changed once made, so any thread may use it."""

    def __init__(
        self, tournament: Tournament, entries: Iterable[Entry], fixtures: Iterable[Fixture]
    ) -> None:
        self.tournament = tournament
        self.entries = {entry.id: entry for entry in entries}
        self.fixtures = sorted(fixtures, key=lambda fixture: (fixture.round, fixture.position))
        self._ranked: dict[int | None, list[Standing]] = {}
        self.decoded: Mapping[tuple[Any, ...], Entry] = {}
        """Its entries by their rows, so that the next snapshot decodes only those that changed."""

    @classmethod
    def load(
        cls, conn: Connection, tournament: Tournament, earlier: "Snapshot | None" = None
    ) -> "Snapshot":
        if earlier and earlier.tournament.version == tournament.version:
            return earlier
        return Changes.read(conn, tournament, earlier).applied()

    def with_fixture(self, changed: Fixture) -> "Snapshot":
        fixtures = (changed if each.id == changed.id else each for each in self.fixtures)
        return Snapshot(self.tournament, self.entries.values(), fixtures)

    @property
    def announced(self) -> list[Fixture]:
        """The pairings, but for a schedule that is still being stored."""
        tournament = self.tournament
        if tournament.round > tournament.stage.rounds_before:
            return self.fixtures
        return [fixture for fixture in self.fixtures if fixture.stage < tournament.stage_number]

    def state(self, stage: Stage) -> TournamentState:
        """The first stage, or one that has begun, as its format sees it."""
        tournament = self.tournament
        field = [entry.entrant() for entry in self.entries.values() if entry.in_field]
        own = [fixture for fixture in self.fixtures if fixture.stage == stage.number]
        is_over = stage.number < tournament.stage_number
        round = tournament.stages[stage.number].rounds_before if is_over else tournament.round
        return stage.state(field, own, round, tournament.through, tournament.lot, tournament.apart)

    def next_step(self, now: int) -> Step:
        """The format's step, as the dates of the rounds allow and demand."""
        tournament, stage = self.tournament, self.tournament.stage
        state = self.state(stage)
        if round_dates.next_round_is_due(tournament, now):
            late = (p if p.result else replace(p, postponed="organiser") for p in state.pairings)
            state = replace(state, pairings=list(late))
        ahead = round_dates.first_not_due(tournament, now)
        if ahead is None or state.through is not None:
            return stage.next_step(state, now)
        round, date = ahead
        step = stage.next_step(replace(state, through=round - 1 - stage.rounds_before), now)
        return replace(step, waiting=False, wake_at=min(step.wake_at or date, date))

    def is_ranked(self, stage: int | None) -> bool:
        return stage in self._ranked

    def standings_of(self, stage: int | None) -> list[Standing]:
        """Those of the stage with this number, or with None those of the whole event."""
        if stage not in self._ranked:
            self._ranked[stage] = self._rank(stage)
        return self._ranked[stage]

    @property
    def standings(self) -> list[Standing]:
        """Those of the whole event."""
        return self.standings_of(None)

    def _rank(self, number: int | None) -> list[Standing]:
        begun = self.tournament.stages[: self.tournament.stage_number]
        if number is None:
            last = {e.id for e in self.entries.values() if e.status == "disqualified"}
            return overall([self.standings_of(stage.number) for stage in begun], last)
        if number > len(begun):
            return []
        return begun[number - 1].standings(self.state(begun[number - 1]))


class Changes(NamedTuple):
    """The rows that bring a snapshot up to date. Decoding them needs no transaction."""

    tournament: Tournament
    decoded: Mapping[tuple[Any, ...], Entry]
    kept: Sequence[Fixture]
    entries: Rows
    pairings: Rows

    @classmethod
    def read(
        cls,
        conn: Connection,
        tournament: Tournament,
        earlier: Snapshot | None,
        most: int | None = None,
    ) -> "Changes":
        """If it has `most` rows or more, it may be incomplete."""
        changed = select(pairings).where(pairings.c.tournament_id == tournament.id)
        kept: Sequence[Fixture] = ()
        if earlier and tournament.removed <= earlier.tournament.version < tournament.version:
            changed = changed.where(pairings.c.version > earlier.tournament.version)
            kept = earlier.fixtures
        people = select(entries).where(entries.c.tournament_id == tournament.id)
        people = people.order_by(entries.c.seed, entries.c.id)
        return cls(
            tournament,
            earlier.decoded if earlier else {},
            kept,
            *(conn.execute(each.limit(most)).all() for each in (people, changed)),
        )

    @property
    def rows(self) -> int:
        return len(self.entries) + len(self.pairings)

    def applied(self) -> Snapshot:
        fixtures = {fixture.id: fixture for fixture in self.kept}
        for row in self.pairings:
            checkpoint()
            fixtures[row.id] = Fixture.of(row)
        people = {tuple(row): self.decoded.get(tuple(row)) or Entry.of(row) for row in self.entries}
        snapshot = Snapshot(self.tournament, people.values(), fixtures.values())
        snapshot.decoded = people
        return snapshot
