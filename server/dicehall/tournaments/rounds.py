"""Storing what a format decided, and making the matches for it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from sqlalchemy import select

from dicehall.ids import new_id
from dicehall.pairing import series
from dicehall.pairing.model import Pairing, Step
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import (
    FIRST_BYE,
    IN_PLAY,
    Fixture,
    State,
    Tournament,
    entries_in,
    find_fixtures,
)

# Few enough that moves in other matches do not wait long for the database.
MATCHES_AT_ONCE = 20


def changes_anything(step: Step, tournament: Tournament) -> bool:
    moved = (step.round, step.waiting) != (tournament.round, tournament.waiting)
    return bool(moved or step.made or step.walkovers or step.finished)


def take(edit: TournamentEdit, step: Step) -> None:
    tournament = edit.tournament
    tournament.round, tournament.waiting = step.round, step.waiting
    opened: State = "ready" if edit.settings.online else "playing"

    def state(pairing: Pairing) -> State:
        if pairing.result:
            return "decided"
        return "scheduled" if edit.format.schedules_ahead and pairing.round > step.round else opened

    edit.add_fixtures(
        [
            Fixture(
                made.round,
                made.entries,
                made.result,
                made.slot,
                made.requested,
                made.rematch,
                new_id(),
                tournament_id=edit.id,
                stage=tournament.stage_number,
                position=position,
                state=state(made),
            )
            for made, position in zip(step.made, _positions(edit, step.made), strict=True)
        ]
    )
    if walkovers := {(each.round, each.entries): each.result for each in step.walkovers}:
        rounds = pairings.c.round.in_({round for round, _ in walkovers})
        for fixture in find_fixtures(edit.conn, edit.id, rounds, pairings.c.result.is_(None)):
            if result := walkovers.get((fixture.round, fixture.entries)):
                edit.decide(fixture, result)
    due = (pairings.c.state == "scheduled", pairings.c.round == step.round)
    for fixture in find_fixtures(edit.conn, edit.id, *due):
        edit.change_fixture(fixture, state=opened)

    if any(made.rematch for made in step.made):
        tournament.note = (
            f"Round {step.round} could not avoid rematches, and has the fewest possible."
        )
        edit.log("rematch_forced", tournament.note)
    if step.finished:
        tournament.status, tournament.finished_at = "finished", edit.now
        if step.round < tournament.stage.last_round:
            tournament.note = "It ended early, as fewer than two entries remained."


def _positions(edit: TournamentEdit, made: Sequence[Pairing]) -> Iterator[int]:
    """The lowest table that is free in its round, and that nobody is still playing at."""
    if not made:
        return
    rounds = {pairing.round for pairing in made}
    others = select(pairings.c.round, pairings.c.position, pairings.c.state).where(
        pairings.c.tournament_id == edit.id,
        pairings.c.round.in_(rounds) | pairings.c.state.in_(IN_PLAY),
    )
    rows = edit.conn.execute(others).all()
    used = {(row.round, row.position) for row in rows}
    busy = {row.position for row in rows if row.state in IN_PLAY}
    tables: dict[int, Iterator[int]] = defaultdict(lambda: count(1))
    byes: dict[int, Iterator[int]] = defaultdict(lambda: count(FIRST_BYE))
    for pairing in made:
        numbers = (tables if len(pairing.entries) > 1 else byes)[pairing.round]
        position = next(n for n in numbers if n not in busy and (pairing.round, n) not in used)
        if pairing.result is None and not edit.format.schedules_ahead:
            busy.add(position)
        yield position


def launch(edit: TournamentEdit) -> bool:
    """Make the next match of some pairings that are ready for one; True if there may be more."""
    if edit.tournament.status != "running" or edit.tournament.paused:
        return False
    is_ready = pairings.c.state == "ready"
    ready = find_fixtures(edit.conn, edit.id, is_ready, limit=MATCHES_AT_ONCE)
    people = entries_in(edit.conn, *ready)
    for fixture in ready:
        seated = tuple(entry for entry in fixture.entries if people[entry].active)
        first = series.first_seat(len(fixture.outcomes))
        players = [people[entry] for entry in seated]
        match = edit.matches.create(edit.conn, edit.tournament, players, first)
        matches = (*fixture.matches, match)
        edit.change_fixture(
            fixture, state="playing", matches=matches, match_id=match, seated=seated
        )
    return len(ready) == MATCHES_AT_ONCE
