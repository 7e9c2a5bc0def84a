"""Pairings that are played when their players can, and that no round waits for."""

from dicehall.errors import Conflict
from dicehall.storage.tables.tournaments import pairings
from dicehall.times import SECOND
from dicehall.tournaments import play
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Fixture, find_fixture


def postpone(edit: TournamentEdit, pairing_id: str, reason: str | None) -> Fixture:
    fixture = _undecided(edit, pairing_id)
    if fixture.postponed == "organiser":
        return fixture
    _grant_grace(edit, fixture, play.NO_DEADLINE_SECONDS)
    edit.log("postponed", f"{fixture.place} was postponed.", reason, pairing=fixture.id)
    return edit.change_fixture(fixture, postponed="organiser")


def call_back(edit: TournamentEdit, pairing_id: str) -> Fixture:
    """The round waits for it again, and its players' time to turn up begins afresh."""
    fixture = _undecided(edit, pairing_id)
    if fixture.postponed is None:
        return fixture
    if not edit.tournament.paused:
        _grant_grace(edit, fixture, play.grace_seconds(edit.tournament))
    edit.tournament.waiting = False
    edit.log("postponement_ended", f"{fixture.place} is to be played now.", pairing=fixture.id)
    return edit.change_fixture(fixture, postponed=None)


def never_met(edit: TournamentEdit, fixture: Fixture) -> None:
    """Players came, but not together. They get a match with no deadline, and nobody forfeits."""
    edit.change_fixture(fixture, state="ready", match_id=None, postponed="never_met")
    text = f"{fixture.place}: the players came but never met. It waits for them or for a result."
    edit.log("never_met", text, pairing=fixture.id)


def _undecided(edit: TournamentEdit, pairing_id: str) -> Fixture:
    fixture = find_fixture(edit.conn, edit.id, pairing_id)
    edit.require("running")
    if edit.format.continuous:
        raise Conflict(f"Nothing is postponed in {edit.format.in_sentence()}.")
    if fixture.result:
        raise Conflict("That pairing already has a result.")
    return fixture


def _grant_grace(edit: TournamentEdit, fixture: Fixture, seconds: int) -> None:
    edit.matches.grant_grace(edit.conn, edit.now + seconds * SECOND, pairings.c.id == fixture.id)
