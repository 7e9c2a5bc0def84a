"""A continuous stage keeps a tally for each entry, so that pairing reads only those who are free.

The standings never use the tallies: as in every format, they follow from the results.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from sqlalchemy import Connection, bindparam, false, select, update

from dicehall.pairing.model import Result, Running, Step
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments.records import (
    Entry,
    Fixture,
    Tournament,
    any_fixture,
    entries_in,
    in_play,
)
from dicehall.tournaments.stages import Stage

PAIRED_AT_ONCE = 128

_STORE = update(entries).where(entries.c.id == bindparam("which"))


def clear(conn: Connection, tournament_id: str) -> None:
    ours = update(entries).where(entries.c.tournament_id == tournament_id)
    conn.execute(ours.values(paused=False, playing=False, tally="{}"))


def next_step(conn: Connection, tournament: Tournament, ends_at: int, now: int) -> Step:
    stage = tournament.stage
    field = [
        entries.c.tournament_id == tournament.id,
        entries.c.in_field,
        entries.c.left_because.is_(None),
    ]
    if stage.qualifiers is not None:
        field.append(entries.c.id.in_(stage.qualifiers))
    free = select(entries).where(*field, entries.c.playing == false(), ~entries.c.paused)
    rows = conn.execute(free.order_by(entries.c.seed).limit(PAIRED_AT_ONCE))
    entrants = [Entry.of(row).entrant() for row in rows]
    running = Running(
        ends_at,
        stage.pairings_made,
        any_in_play=any_fixture(conn, tournament.id, in_play()),
        only_two=len(conn.execute(select(entries.c.id).where(*field).limit(3)).all()) == 2,
    )
    state = stage.state(entrants, (), tournament.round, None, tournament.lot, tournament.apart)
    return stage.next_step(replace(state, running=running), now)


def note_paired(conn: Connection, stage: Stage, fixtures: Sequence[Fixture]) -> None:
    people = entries_in(conn, *fixtures)
    changed = []
    for fixture in fixtures:
        first, second = fixture.entries
        for own, other, start in ((first, second, 1), (second, first, -1)):
            tally = people[own].tally
            round, starts = fixture.round - stage.rounds_before, tally.starts + start
            tally = replace(tally, last_opponent=other, round=round, starts=starts)
            changed.append(replace(people[own], playing=True, tally=tally))
    _store(conn, changed)


def count(conn: Connection, stage: Stage, fixture: Fixture, result: Result, now: int) -> Result:
    """Take in a pairing's first or corrected result, and give it as it is to be stored.

    An opponent's giving up scores once only, so that nobody can feed a friend with quick wins.
    """
    people, before = entries_in(conn, fixture), fixture.result
    conceded = {entry.id: set(entry.tally.conceded_to) for entry in people.values()}
    if before:
        for loser in before.conceded:
            conceded[loser] -= set(before.winners) - set(before.unscored)
    again = set().union(*(conceded[loser] for loser in result.conceded))
    result = replace(result, unscored=tuple(entry for entry in result.winners if entry in again))
    for loser in result.conceded:
        conceded[loser].update(result.winners)

    lost, won = stage.format.points(fixture), stage.format.points(replace(fixture, result=result))
    changed = []
    for entry in people.values():
        points = entry.tally.points - lost.get(entry.id, 0) + won[entry.id]
        tally = replace(entry.tally, points=points, conceded_to=sorted(conceded[entry.id]))
        if before is None:
            # Whoever did not play is not paired again until they say that they are back.
            away = entry.id in result.forfeits or not (result.winners or result.forfeits)
            paused = entry.paused or (away and not result.automatic and not entry.bot)
            entry, tally = (
                replace(entry, playing=False, paused=paused),
                replace(tally, free_since=now),
            )
        changed.append(replace(entry, tally=tally))
    _store(conn, changed)
    return result


def _store(conn: Connection, changed: Iterable[Entry]) -> None:
    rows = [
        {"which": row["id"]} | {name: row[name] for name in ("paused", "playing", "tally")}
        for row in map(Entry.row, changed)
    ]
    if rows:
        conn.execute(_STORE, rows)
