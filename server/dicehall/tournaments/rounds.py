"""Storing what a format decided."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select

from dicehall.checkpoints import checkpoint
from dicehall.ids import new_id
from dicehall.pairing import apart
from dicehall.pairing.model import Pairing, Step
from dicehall.storage.tables.tournaments import entries, pairings
from dicehall.tournaments import tallies, timer
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import (
    FIRST_BYE,
    IN_PLAY,
    Fixture,
    State,
    Tournament,
    find_fixtures,
    holding_up,
)
from dicehall.tournaments.snapshot import Snapshot

ROWS_AT_ONCE = 1024
_TABLES_NAMED = 5

Place = tuple[int, int]  # a round, and a position in it


class Draft(NamedTuple):
    """A step with its rows made, so that its transaction has only to store them."""

    step: Step
    fixtures: Sequence[Fixture]
    rows: Sequence[dict[str, Any]]
    """Those that are stored with the step."""
    ahead: Sequence[Sequence[dict[str, Any]]]
    """The rest of a long schedule, in parts to store first. The step is what announces them."""
    not_apart: Sequence[Fixture]


def changes_anything(step: Step, tournament: Tournament) -> bool:
    moved = (step.round, step.waiting) != (tournament.round, tournament.waiting)
    return bool(moved or step.made or step.walkovers or step.finished)


def opened(tournament: Tournament) -> State:
    """The state of a pairing whose time has come."""
    return "ready" if tournament.settings.online else "playing"


def draft_from(snapshot: Snapshot, step: Step) -> Draft:
    fixtures = snapshot.fixtures if step.made else ()
    used = {(each.round, each.position) for each in fixtures}
    busy = {each.position for each in fixtures if each.state in IN_PLAY and not each.postponed}
    bots = {entry.id for entry in snapshot.entries.values() if entry.bot}
    return _draft(snapshot.tournament, step, used, busy, bots)


def draft_within(conn: Connection, tournament: Tournament, step: Step) -> Draft:
    """For a step of a few pairings, without loading the tournament."""
    ours = pairings.c.tournament_id == tournament.id
    rounds = pairings.c.round.in_({pairing.round for pairing in step.made})
    used = conn.execute(select(pairings.c.round, pairings.c.position).where(ours, rounds))
    places = {(round, position) for round, position in used.all()}
    busy = set(conn.scalars(select(pairings.c.position).where(ours, holding_up())).all())
    paired = entries.c.id.in_([entry for pairing in step.made for entry in pairing.entries])
    bots = set(conn.scalars(select(entries.c.id).where(paired, entries.c.bot.is_not(None))))
    return _draft(tournament, step, places, busy, bots)


def _draft(
    tournament: Tournament, step: Step, used: Collection[Place], busy: set[int], bots: set[str]
) -> Draft:
    schedules = tournament.stage.format.schedules_ahead
    fixtures, rows = [], []
    for made, position in zip(step.made, _positions(step.made, used, busy, schedules), strict=True):
        checkpoint()
        later = schedules and made.round > step.round
        fixture = Fixture(
            made.round,
            made.entries,
            made.result,
            made.slot,
            made.requested,
            made.rematch,
            new_id(),
            made.group,
            tournament_id=tournament.id,
            stage=tournament.stage_number,
            position=position,
            state="decided" if made.result else "scheduled" if later else opened(tournament),
            computers_only=bots.issuperset(made.entries),
        )
        fixtures.append(fixture)
        rows.append(fixture.row())
    avoid = apart.avoided(tournament.apart)
    not_apart = [fixture for fixture in fixtures if apart.clash(fixture.entries, avoid)]
    size = ROWS_AT_ONCE if schedules else len(rows) + 1
    ahead = [rows[start : start + size] for start in range(size, len(rows), size)]
    return Draft(step, fixtures, rows[:size], ahead, not_apart)


def _positions(
    made: Iterable[Pairing], used: Collection[Place], busy: set[int], schedules: bool
) -> Iterator[int]:
    """The lowest table that is free in its round, and that nobody is still playing at."""
    tables: dict[int, Iterator[int]] = defaultdict(lambda: count(1))
    byes: dict[int, Iterator[int]] = defaultdict(lambda: count(FIRST_BYE))
    for pairing in made:
        is_bye = len(pairing.entries) == 1 and pairing.result is not None
        numbers = (byes if is_bye else tables)[pairing.round]
        position = next(n for n in numbers if n not in busy and (pairing.round, n) not in used)
        if pairing.result is None and not schedules:
            busy.add(position)
        yield position


def add_rows(edit: TournamentEdit, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        version = {"version": edit.tournament.version}
        edit.conn.execute(insert(pairings), [row | version for row in rows])
        edit.tournament.stage.pairings_made += len(rows)


def take(edit: TournamentEdit, draft: Draft) -> None:
    tournament, stage, step = edit.tournament, edit.tournament.stage, draft.step
    if step.round > tournament.round and not stage.format.continuous:
        stage.round_began_at = edit.now
        timer.restart(tournament, edit.now)
    tournament.round, tournament.waiting = step.round, step.waiting
    add_rows(edit, draft.rows)
    if stage.format.continuous:
        tallies.note_paired(edit.conn, stage, draft.fixtures)
    if walkovers := {(each.round, each.entries): each.result for each in step.walkovers}:
        rounds = pairings.c.round.in_({round for round, _ in walkovers})
        for fixture in find_fixtures(edit.conn, edit.id, rounds, pairings.c.result.is_(None)):
            if result := walkovers.get((fixture.round, fixture.entries)):
                edit.decide(fixture, result)
    if stage.format.schedules_ahead:
        due = (pairings.c.state == "scheduled", pairings.c.round == step.round)
        edit.change_fixtures(*due, state=opened(tournament))
    _note_compromises(edit, draft)
    if step.finished and tournament.next_stage:
        stage.ended_at = edit.now
    elif step.finished:
        tournament.finish(edit.now)
        if step.round < stage.last_round:
            tournament.note = "It ended early, as fewer than two entries remained."


def _note_compromises(edit: TournamentEdit, draft: Draft) -> None:
    notes = []
    if any(made.rematch for made in draft.step.made):
        notes.append(
            f"Round {draft.step.round} could not avoid rematches, and has the fewest possible."
        )
        edit.log("rematch_forced", notes[-1])
    if draft.not_apart:
        # Everyone reads the note, and only organisers know who was to be kept apart.
        notes.append(f"Round {draft.not_apart[0].round} could not keep every group apart.")
        where = "; ".join(each.place.lower() for each in draft.not_apart[:_TABLES_NAMED])
        more = " and elsewhere" * (len(draft.not_apart) > _TABLES_NAMED)
        edit.log("apart_broken", f"Entries that were to be kept apart meet at {where}{more}.")
    if notes:
        edit.tournament.note = " ".join(notes)
