"""Making the matches of the pairings that are ready for one."""

from sqlalchemy import Connection

from dicehall.pairing import series
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Fixture, count_fixtures, entries_in, find_fixtures

# Few enough that moves in other matches do not wait long for the database.
MATCHES_AT_ONCE = 20
LIVE_COMPUTER_MATCHES = 32
"""A tournament's other matches between computers wait for one of these to end."""


def launchable(conn: Connection, tournament_id: str, most: int) -> list[Fixture]:
    """People never wait for computers."""
    ready, computers = pairings.c.state == "ready", pairings.c.computers_only
    found = find_fixtures(conn, tournament_id, ready, ~computers, limit=most)
    waiting = find_fixtures(conn, tournament_id, ready, computers, limit=most - len(found))
    if waiting:
        live = count_fixtures(conn, tournament_id, pairings.c.state == "playing", computers)
        found += waiting[: max(LIVE_COMPUTER_MATCHES - live, 0)]
    return found


def launch(edit: TournamentEdit) -> bool:
    """Make the next match of some pairings; True if there may be more."""
    if edit.tournament.status != "running" or edit.tournament.paused:
        return False
    ready = launchable(edit.conn, edit.id, MATCHES_AT_ONCE)
    people = entries_in(edit.conn, *ready)
    for fixture in ready:
        active = tuple(entry for entry in fixture.entries if people[entry].active)
        missed = fixture.outcomes[-1].forfeits if fixture.outcomes else ()
        seated = tuple(entry for entry in active if entry not in missed) or active
        first = series.first_seat(len(fixture.outcomes), len(seated))
        players = [people[entry] for entry in seated]
        match = edit.matches.create(edit.conn, edit.tournament, fixture, players, first)
        matches = (*fixture.matches, match)
        edit.change_fixture(
            fixture, state="playing", matches=matches, match_id=match, seated=seated
        )
    return len(ready) == MATCHES_AT_ONCE
