"""Results: from matches, from the organiser, and corrected."""

from collections.abc import Mapping

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing import knockout, series
from dicehall.pairing.model import Result
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments import leaving, play
from dicehall.tournaments.docket import Docket, quoted
from dicehall.tournaments.records import Entry, Fixture, entries_in, find_fixture, find_fixtures
from dicehall.tournaments.requests import NewResult
from dicehall.tournaments.snapshot import Snapshot


def count_match(docket: Docket, fixture: Fixture, outcome: Result | None) -> None:
    """Take in the end of a pairing's match. One that ended with no outcome is played again."""
    outcomes = (*fixture.outcomes, outcome) if outcome else fixture.outcomes
    best_of, needs_winner = docket.settings.best_of, docket.tournament.knockout
    result = series.decide(fixture.entries, outcomes, best_of, needs_winner) if outcome else None
    state = "decided" if result else "ready"
    docket.change_fixture(fixture, state=state, match_id=None, outcomes=outcomes, result=result)
    if result:
        leaving.count_no_shows(docket, None, result)


def enter(docket: Docket, pairing_id: str, given: NewResult) -> Fixture:
    """Enter or correct a result on the organiser's word."""
    fixture = find_fixture(docket.conn, docket.id, pairing_id)
    docket.require("running", "finished")
    people = entries_in(docket.conn, fixture)
    before, result = fixture.result, _checked(docket, fixture, people, given)
    if before and _substance(before) == _substance(result):
        return fixture
    if len(fixture.entries) == 1:
        raise Conflict("A bye's result cannot be changed. Undo the round to pair it afresh.")
    if before and not given.reason:
        raise InvalidRequest("reason: this pairing has a result already. Say why it changes.")
    fixture = docket.decide(fixture, result)

    text = f"{place(fixture)}: {_told(result, fixture, people)}."
    if before:
        text += f" It was: {_told(before, fixture, people)}."
    action = "result_corrected" if before else "result_entered"
    docket.log(action, text, given.reason, pairing=fixture.id, before=before, after=result)
    if before and before.winners != result.winners and docket.tournament.knockout:
        _reroute(docket)
    leaving.count_no_shows(docket, before, result)
    return fixture


def place(fixture: Fixture) -> str:
    return f"Round {fixture.round}, table {fixture.table}"


def describe(docket: Docket, fixture: Fixture) -> str:
    people = entries_in(docket.conn, fixture)
    return f"{place(fixture).lower()} ({' v '.join(people[e].name for e in fixture.entries)})"


def _reroute(docket: Docket) -> None:
    """Remove what the old result led to. The director then pairs what the new one leads to."""
    tournament = docket.tournament
    slots = [p.slot for p in knockout.misplaced(Snapshot.load(docket.conn, tournament).event)]
    displaced = find_fixtures(docket.conn, docket.id, pairings.c.slot.in_(slots))
    if blocking := [describe(docket, each) for each in displaced if play.begun(docket.conn, each)]:
        raise Conflict(
            "The bracket cannot be re-routed, because play has begun or a result stands at "
            f"{' and '.join(blocking[:3])}."
        )
    docket.remove_fixtures(displaced)
    tournament.status, tournament.finished_at = "running", None


def _checked(
    docket: Docket, fixture: Fixture, people: Mapping[str, Entry], given: NewResult
) -> Result:
    for field in ("winners", "forfeits", "totals"):
        if not set(getattr(given, field)) <= set(fixture.entries):
            raise InvalidRequest(f"{field}: name only entries of this pairing, by their ids.")
    if set(given.winners) & set(given.forfeits):
        raise InvalidRequest("An entry cannot both win and forfeit.")
    if not (given.winners or given.forfeits or given.totals):
        raise InvalidRequest("Give the winners, the totals, or those who forfeit.")

    at_tables = docket.settings.format == "tables"
    forfeits = set(given.forfeits)
    if at_tables and given.totals:
        # Whoever withdrew during the round has no total to give.
        accounted = {*given.totals, *given.winners}
        forfeits |= {e for e in fixture.entries if not people[e].active and e not in accounted}
    present = [entry for entry in fixture.entries if entry not in forfeits]
    winners = [entry for entry in present if entry in given.winners]
    ranked_by_total = at_tables and (given.totals or docket.settings.scoring == "total")
    if len(present) > 1 and (ranked_by_total or not winners):
        if missing := [people[entry].name for entry in present if entry not in given.totals]:
            raise InvalidRequest(f"totals: there is none for {' or '.join(missing)}.")
        best = max(given.totals[entry] for entry in present)
        winners = winners or [entry for entry in present if given.totals[entry] == best]
    if len(winners) > 1 and docket.tournament.knockout:
        raise InvalidRequest("A knockout has no draws. Play another match, and name its winner.")
    return Result(
        tuple(winners or present),
        tuple(entry for entry in fixture.entries if entry in forfeits),
        given.totals,
        source="organiser",
        reason=given.reason,
    )


def _substance(result: Result) -> Result:
    winners, forfeits = tuple(sorted(result.winners)), tuple(sorted(result.forfeits))
    return Result(winners, forfeits, result.totals)


def _told(result: Result, fixture: Fixture, people: Mapping[str, Entry]) -> str:
    def part(entry: str) -> str:
        if entry in result.forfeits:
            verb = "forfeited"
        elif entry in result.winners:
            verb = "won" if len(result.winners) == 1 else "drew"
        else:
            verb = "lost"
        total = f" with {result.totals[entry]}" if entry in result.totals else ""
        return f"{quoted(people[entry].name)} {verb}{total}"

    return ", ".join(map(part, fixture.entries))
