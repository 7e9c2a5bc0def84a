"""Results as players report them. One stands once two players of the pairing agree on it."""

from dataclasses import replace

from dicehall.accounts import Caller
from dicehall.errors import Conflict, Forbidden
from dicehall.pairing.model import Result
from dicehall.tournaments import leaving, results, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import Entry, Fixture, entries_in, entry_of, find_fixture
from dicehall.tournaments.requests import NewResult


def report(edit: TournamentEdit, caller: Caller, pairing_id: str, given: NewResult) -> Fixture:
    """Take a player's word, in place of any that they gave before."""
    fixture, own = _own_pairing(edit, caller, pairing_id)
    if fixture.is_bye:
        raise Conflict("A bye has no result to report.")
    people = entries_in(edit.conn, fixture)
    said = results.comparable(results.checked(edit, fixture, people, given))
    if fixture.result and results.comparable(fixture.result) == said:
        return fixture
    _check_undecided(edit, fixture, own)
    others = {entry: word for entry, word in fixture.reports.items() if entry != own.id}
    if first := next((entry for entry, word in others.items() if _same(word, said)), None):
        winners = tuple(entry for entry in fixture.entries if entry in said.winners)
        forfeits = tuple(entry for entry in fixture.entries if entry in said.forfeits)
        result = replace(said, winners=winners, forfeits=forfeits, source="players")
        text = f"{fixture.place}: {results.in_words(result, fixture)}."
        text += f" {mention(first)} reported it, and {mention(own.id)} confirmed it."
        edit.log("result_reported", text, given.reason, pairing=fixture.id, after=result)
        fixture = edit.decide(fixture, result)
        edit.invalidates_pairing = True
        leaving.count_no_shows(edit, None, result)
        return fixture
    if own.id in fixture.reports and _same(fixture.reports[own.id], said):
        return fixture
    if not fixture.reports:
        rest = (each.account_id for each in people.values() if each.id != own.id and each.active)
        edit.notices.send(edit.conn, filter(None, rest), "result_reported", tournament=edit.id)
    elif others and own.id not in fixture.reports:
        words = (
            f"{mention(entry)} says: {results.in_words(word, fixture)}."
            for entry, word in (others | {own.id: said}).items()
        )
        text = f"{fixture.place} is disputed. {' '.join(words)}"
        edit.log("result_disputed", text, given.reason, pairing=fixture.id)
        organisers = [each["account_id"] for each in views.organisers(edit.conn, edit.id)]
        edit.notices.send(edit.conn, organisers, "result_disputed", tournament=edit.id)
    return edit.change_fixture(fixture, reports={**fixture.reports, own.id: said})


def take_back(edit: TournamentEdit, caller: Caller, pairing_id: str) -> Fixture:
    fixture, own = _own_pairing(edit, caller, pairing_id)
    _check_undecided(edit, fixture, own)
    others = {entry: word for entry, word in fixture.reports.items() if entry != own.id}
    return edit.change_fixture(fixture, reports=others)


def _own_pairing(edit: TournamentEdit, caller: Caller, pairing_id: str) -> tuple[Fixture, Entry]:
    edit.invalidates_pairing = False
    fixture = find_fixture(edit.conn, edit.id, pairing_id)
    own = entry_of(edit.conn, edit.id, caller.account.id)
    if own is None or own.id not in fixture.entries:
        raise Forbidden("Only a player of this pairing can report its result.")
    if edit.settings.reporting != "players":
        raise Forbidden("In this tournament the organisers enter the results.")
    if edit.settings.online:
        raise Conflict("This tournament is played online, so its matches give the results.")
    return fixture, own


def _check_undecided(edit: TournamentEdit, fixture: Fixture, own: Entry) -> None:
    if fixture.result:
        raise Conflict("This pairing has a result already. Only an organiser can change it.")
    edit.require("running")
    if fixture.state == "scheduled":
        raise Conflict(f"Round {fixture.round} has not begun.")
    if not own.active:
        raise Conflict(f"Your entry is {own.status}, so the others at the table report.")


def _same(one: Result, other: Result) -> bool:
    return results.comparable(one) == results.comparable(other)
