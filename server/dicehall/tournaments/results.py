"""Results: from matches, from the organiser, and corrected."""

from collections.abc import Mapping
from typing import Any

from dicehall.errors import Conflict, InvalidRequest
from dicehall.matches.lifecycle import MatchEnded
from dicehall.pairing.model import Result, walkover
from dicehall.storage.tables.tournaments import pairings
from dicehall.tournaments import dealing, leaving, play, postponing, rounds
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import Entry, Fixture, entries_in, find_fixture, find_fixtures
from dicehall.tournaments.requests import NewResult
from dicehall.tournaments.stages import Stage


def count_match(edit: TournamentEdit, fixture: Fixture, ended: MatchEnded) -> None:
    """Take in the end of a pairing's match. One that ended with no outcome is played again."""
    format = edit.tournament.stage_of(fixture).format
    if ended.unplayed and not format.dealt:
        if format.continuous:
            edit.change_fixture(fixture, state="decided", match_id=None, result=Result(()))
        else:
            postponing.never_met(edit, fixture)
        return
    outcome = (
        dealing.outcome(fixture, ended) if format.dealt else play.outcome(edit.conn, fixture, ended)
    )
    outcomes = (*fixture.outcomes, outcome) if outcome else fixture.outcomes
    result = format.decide(fixture.entries, outcomes) if outcome else None
    state = "decided" if result else "ready"
    edit.change_fixture(fixture, state=state, match_id=None, outcomes=outcomes, result=result)
    if result:
        leaving.count_no_shows(edit, None, result)


def enter(edit: TournamentEdit, pairing_id: str, given: NewResult) -> tuple[Fixture, list[str]]:
    """Enter or correct a result as an organiser gives it, with what they should be warned of."""
    fixture = find_fixture(edit.conn, edit.id, pairing_id)
    edit.require("running", "finished")
    people = entries_in(edit.conn, fixture)
    before, result = fixture.result, checked(edit, fixture, people, given)
    if before and comparable(before) == comparable(result):
        return fixture, []
    if fixture.is_bye:
        raise Conflict("A bye's result cannot be changed. Undo the round to pair it afresh.")
    if before and not given.reason:
        raise InvalidRequest("reason: this pairing has a result already. Say why it changes.")
    fixture = edit.decide(fixture, result)

    text = f"{fixture.place}: {in_words(result, fixture)}."
    if before:
        text += f" It was: {in_words(before, fixture)}."
    action = "result_corrected" if before else "result_entered"
    edit.log(action, text, given.reason, pairing=fixture.id, before=before, after=result)
    stage = edit.tournament.stage_of(fixture)
    if before and before.winners != result.winners and stage.format.has_bracket:
        reroute(edit, stage)
    leaving.count_no_shows(edit, before, result)
    withdrawn = [
        f"{entry.name} is withdrawn, having missed {entry.no_shows} "
        f"pairing{'s' * (entry.no_shows > 1)}. The setting `max_no_shows` sets the limit."
        for entry in entries_in(edit.conn, fixture).values()
        if people[entry.id].active and not entry.active
    ]
    return fixture, _against_the_totals(result, people) + withdrawn


def _against_the_totals(result: Result, people: Mapping[str, Entry]) -> list[str]:
    totals = {e: total for e, total in result.totals.items() if e not in result.forfeits}
    best = max(totals, key=totals.__getitem__, default="")
    role = "the winner" if len(result.winners) == 1 else "sharing first place"
    return [
        f"{people[entry].name} is named as {role} with {totals[entry]:,}, "
        f"but {people[best].name} has {totals[best]:,}."
        for entry in result.winners
        if entry in totals and totals[entry] < totals[best]
    ]


def clear(edit: TournamentEdit, pairing_id: str, reason: str | None) -> Fixture:
    """Take a result back, so that the pairing is played or entered afresh."""
    tournament, fixture = edit.tournament, find_fixture(edit.conn, edit.id, pairing_id)
    edit.require("running", "finished")
    if (before := fixture.result) is None:
        return fixture
    if before.automatic:
        raise Conflict("A bye or a walkover cannot be cleared.")
    if fixture.stage < tournament.stage_number:
        raise Conflict(f"Stage {fixture.stage} is over. Correct the result, or undo the cut first.")
    if edit.format.continuous or edit.format.dealt:
        raise Conflict(
            f"In {edit.format.in_sentence()} a result can be corrected, but not cleared."
        )
    leaving.count_no_shows(edit, before, Result(()))
    active = {entry.id for entry in entries_in(edit.conn, fixture).values() if entry.active}
    if walkover(fixture.entries, active):
        raise Conflict("It could not be played again, as an entry has left. Reinstate it first.")
    fixture = make_unplayed(edit, fixture)
    if edit.format.has_bracket:
        reroute(edit, tournament.stage)
    tournament.reopen()
    text = f"{fixture.place}: the result was cleared. It was: {in_words(before, fixture)}."
    edit.log("result_cleared", text, reason, pairing=fixture.id, before=before)
    return fixture


def make_unplayed(edit: TournamentEdit, fixture: Fixture, **changes: Any) -> Fixture:
    """As when it was made. If later rounds have begun meanwhile, it is postponed."""
    tournament = edit.tournament
    play.stop(edit.conn, fixture)
    later = edit.format.schedules_ahead and fixture.round > tournament.round
    overtaken = fixture.round < tournament.round and not edit.format.has_bracket
    return edit.change_fixture(
        fixture,
        state="scheduled" if later else rounds.opened(tournament),
        postponed="organiser" if overtaken and not fixture.is_bye else None,
        result=None,
        matches=(),
        match_id=None,
        outcomes=(),
        reports={},
        **changes,
    )


def describe(edit: TournamentEdit, fixture: Fixture) -> str:
    people = entries_in(edit.conn, fixture)
    return f"{fixture.place.lower()} ({' v '.join(people[e].name for e in fixture.entries)})"


def reroute(edit: TournamentEdit, stage: Stage) -> None:
    """Remove what the old result led to. The director then pairs what the new one leads to."""
    misplaced = stage.format.misplaced(edit.snapshot().state(stage))
    these = pairings.c.id.in_([pairing.id for pairing in misplaced])
    displaced = find_fixtures(edit.conn, edit.id, these)
    if blocking := [describe(edit, each) for each in displaced if play.begun(edit.conn, each)]:
        raise Conflict(
            "The bracket cannot be re-routed, because play has begun or a result stands at "
            f"{' and '.join(blocking[:3])}."
        )
    if stage is edit.tournament.stage:
        edit.remove_fixtures(these)
        edit.tournament.reopen()
    elif displaced:
        raise Conflict(f"The bracket of stage {stage.number} is over. Undo the cut first.")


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
    if (len(present) > 1 or (present and format.dealt)) and (ranked_by_total or not winners):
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


def in_words(result: Result, fixture: Fixture) -> str:
    def part(entry: str) -> str:
        if entry in result.forfeits:
            verb = "forfeited"
        elif len(fixture.entries) == 1:
            verb = "finished"
        elif entry in result.winners:
            verb = "won" if len(result.winners) == 1 else "drew"
        else:
            verb = "lost"
        total = f" with {result.totals[entry]}" if entry in result.totals else ""
        return f"{mention(entry)} {verb}{total}"

    return ", ".join(map(part, fixture.entries))
