"""Results: from matches, from the organiser, and corrected."""

from collections.abc import Mapping

from dicehall.errors import Conflict, InvalidRequest
from dicehall.pairing.model import Result
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments import leaving, play
from dicehall.tournaments.edit import TournamentEdit, quoted
from dicehall.tournaments.records import Entry, Fixture, entries_in, find_fixture, find_fixtures
from dicehall.tournaments.requests import NewResult
from dicehall.tournaments.snapshot import Snapshot
from dicehall.tournaments.stages import Stage


def count_match(edit: TournamentEdit, fixture: Fixture, outcome: Result | None) -> None:
    """Take in the end of a pairing's match. One that ended with no outcome is played again."""
    outcomes = (*fixture.outcomes, outcome) if outcome else fixture.outcomes
    format = edit.tournament.stage_of(fixture).format
    result = format.decide(fixture.entries, outcomes) if outcome else None
    state = "decided" if result else "ready"
    edit.change_fixture(fixture, state=state, match_id=None, outcomes=outcomes, result=result)
    if result:
        leaving.count_no_shows(edit, None, result)


def enter(edit: TournamentEdit, pairing_id: str, given: NewResult) -> Fixture:
    """Enter or correct a result as an organiser gives it."""
    fixture = find_fixture(edit.conn, edit.id, pairing_id)
    edit.require("running", "finished")
    people = entries_in(edit.conn, fixture)
    before, result = fixture.result, checked(edit, fixture, people, given)
    if before and comparable(before) == comparable(result):
        return fixture
    if len(fixture.entries) == 1:
        raise Conflict("A bye's result cannot be changed. Undo the round to pair it afresh.")
    if before and not given.reason:
        raise InvalidRequest("reason: this pairing has a result already. Say why it changes.")
    fixture = edit.decide(fixture, result)

    text = f"{place(fixture)}: {in_words(result, fixture, people)}."
    if before:
        text += f" It was: {in_words(before, fixture, people)}."
    action = "result_corrected" if before else "result_entered"
    edit.log(action, text, given.reason, pairing=fixture.id, before=before, after=result)
    stage = edit.tournament.stage_of(fixture)
    if before and before.winners != result.winners and stage.format.has_bracket:
        _reroute(edit, stage)
    leaving.count_no_shows(edit, before, result)
    return fixture


def place(fixture: Fixture) -> str:
    return f"Round {fixture.round}, table {fixture.table}"


def describe(edit: TournamentEdit, fixture: Fixture) -> str:
    people = entries_in(edit.conn, fixture)
    return f"{place(fixture).lower()} ({' v '.join(people[e].name for e in fixture.entries)})"


def _reroute(edit: TournamentEdit, stage: Stage) -> None:
    """Remove what the old result led to. The director then pairs what the new one leads to."""
    tournament = edit.tournament
    misplaced = stage.format.misplaced(Snapshot.load(edit.conn, tournament).state(stage))
    displaced = find_fixtures(edit.conn, edit.id, pairings.c.id.in_([p.id for p in misplaced]))
    if blocking := [describe(edit, each) for each in displaced if play.begun(edit.conn, each)]:
        raise Conflict(
            "The bracket cannot be re-routed, because play has begun or a result stands at "
            f"{' and '.join(blocking[:3])}."
        )
    edit.remove_fixtures(displaced)
    tournament.status, tournament.finished_at = "running", None


def checked(
    edit: TournamentEdit, fixture: Fixture, people: Mapping[str, Entry], given: NewResult
) -> Result:
    for field in ("winners", "forfeits", "totals"):
        if not set(getattr(given, field)) <= set(fixture.entries):
            raise InvalidRequest(f"{field}: name only entries of this pairing, by their ids.")
    if set(given.winners) & set(given.forfeits):
        raise InvalidRequest("An entry cannot both win and forfeit.")
    if not (given.winners or given.forfeits or given.totals):
        raise InvalidRequest("Give the winners, the totals, or those who forfeit.")

    format = edit.tournament.stage_of(fixture).format
    forfeits = set(given.forfeits)
    if format.ranks_by_totals and given.totals:
        # Whoever withdrew during the round has no total to give.
        accounted = {*given.totals, *given.winners}
        forfeits |= {e for e in fixture.entries if not people[e].active and e not in accounted}
    present = [entry for entry in fixture.entries if entry not in forfeits]
    winners = [entry for entry in present if entry in given.winners]
    ranked_by_total = format.needs_totals or (format.ranks_by_totals and given.totals)
    if len(present) > 1 and (ranked_by_total or not winners):
        if missing := [people[entry].name for entry in present if entry not in given.totals]:
            raise InvalidRequest(f"totals: there is none for {' or '.join(missing)}.")
        best = max(given.totals[entry] for entry in present)
        winners = winners or [entry for entry in present if given.totals[entry] == best]
    if len(winners) > 1 and format.needs_winner:
        noun = format.in_sentence()
        raise InvalidRequest(
            f"{noun[0].upper()}{noun[1:]} has no draws. Play another match, and name its winner."
        )
    return Result(
        tuple(winners or present),
        tuple(entry for entry in fixture.entries if entry in forfeits),
        given.totals,
        source="organiser",
        reason=given.reason,
    )


def comparable(result: Result) -> Result:
    winners, forfeits = tuple(sorted(result.winners)), tuple(sorted(result.forfeits))
    return Result(winners, forfeits, result.totals)


def in_words(result: Result, fixture: Fixture, people: Mapping[str, Entry]) -> str:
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
