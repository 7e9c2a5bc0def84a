"""Entries that leave, by their own will or not, and those that come back."""

from collections import Counter

from sqlalchemy import delete

from dicehall.errors import Conflict
from dicehall.pairing.model import Result, walkover
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import entering, play
from dicehall.tournaments.docket import Docket, quoted
from dicehall.tournaments.records import (
    Entry,
    Leaving,
    count_active,
    entries_in,
    find_entry,
    find_fixtures,
    in_play,
    involving,
)

NO_SHOWS_TO_WITHDRAW = 2


def withdraw(docket: Docket, entry: Entry) -> Entry:
    """Before the start nothing refers to an entry, so it goes, and may be made again."""
    docket.require("open", "running")
    if not entry.active:
        return entry
    if docket.tournament.status == "open":
        docket.conn.execute(delete(entries).where(entries.c.id == entry.id))
        docket.unname(entry, "Removed entry")
        docket.log("entry_removed", "An entry was removed before the start.", entry_id=entry.id)
        return entry
    docket.log("withdrawn", f"{quoted(entry.name)} was withdrawn.", entry_id=entry.id)
    return _leave(docket, entry, "withdrew")


def disqualify(docket: Docket, entry: Entry, reason: str) -> Entry:
    docket.require("open", "running", "finished")
    if entry.left_because == "disqualified":
        return entry
    docket.log("disqualified", f"{quoted(entry.name)} was disqualified.", reason, entry_id=entry.id)
    return _leave(docket, entry, "disqualified")


def reinstate(docket: Docket, entry: Entry, reason: str | None = None) -> Entry:
    """Forfeits that the entry has had stand until they are corrected."""
    docket.require("open", "running", "finished")
    if entry.active:
        return entry
    if not entry.in_field:
        entering.check_open(docket, by_organiser=True)
    entering.check_room(docket, count_active(docket.conn, docket.id) + 1)
    docket.log("reinstated", f"{quoted(entry.name)} was brought back.", reason, entry_id=entry.id)
    _go_on(docket)
    return docket.change_entry(entry, left_because=None, in_field=True, checked_in=True)


def check_in(docket: Docket, entry: Entry, present: bool, by_organiser: bool) -> Entry:
    if present and entry.left_because == "not_checked_in":
        entering.check_open(docket, by_organiser)
        return reinstate(docket, entry)
    if not entry.active:
        raise Conflict(f"{entry.name} is {entry.status}. An organiser can reinstate the entry.")
    if entry.checked_in != present:
        docket.require(*(("open", "running") if present else ("open",)))
    return docket.change_entry(entry, checked_in=present)


def count_no_shows(docket: Docket, before: Result | None, after: Result) -> None:
    """Keep the count as a result is given or corrected, and withdraw or bring back by it."""
    change = Counter(after.forfeits)
    change.subtract(before.forfeits if before and not before.automatic else ())
    for entry_id in (entry_id for entry_id, by in change.items() if by):
        entry = find_entry(docket.conn, docket.id, entry_id)
        entry = docket.change_entry(entry, no_shows=entry.no_shows + change[entry_id])
        too_many = entry.no_shows >= NO_SHOWS_TO_WITHDRAW
        if too_many and entry.active and change[entry_id] > 0:
            text = f"{quoted(entry.name)} was withdrawn after {entry.no_shows} no-shows."
            docket.log("withdrawn", text, entry_id=entry.id)
            _leave(docket, entry, "no_shows")
        elif not too_many and entry.left_because == "no_shows":
            text = f"{quoted(entry.name)} is back, as a no-show was corrected."
            docket.log("reinstated", text, entry_id=entry.id)
            docket.change_entry(entry, left_because=None)
            _go_on(docket)


def _go_on(docket: Docket) -> None:
    """Take up an event that ended early for want of entries, now that one is back."""
    tournament = docket.tournament
    if tournament.status == "finished" and tournament.round < tournament.rounds:
        tournament.status, tournament.finished_at, tournament.note = "running", None, None


def _leave(docket: Docket, entry: Entry, because: Leaving) -> Entry:
    docket.spoils = True
    in_field = entry.in_field and docket.tournament.status != "open"
    entry = docket.change_entry(entry, left_because=because, in_field=in_field)
    for fixture in find_fixtures(docket.conn, docket.id, in_play(), involving(entry.id)):
        active = {other.id for other in entries_in(docket.conn, fixture).values() if other.active}
        if result := walkover(fixture.entries, active):
            docket.decide(fixture, result)
        else:
            play.unseat(docket.conn, fixture, entry.id)
    return entry
