"""Entries that leave, by their own will or not, and those that come back."""

from collections import Counter

from sqlalchemy import delete

from dicehall.errors import Conflict
from dicehall.pairing.model import Result, walkover
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import entering, mentions, play
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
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


def withdraw(edit: TournamentEdit, entry: Entry) -> Entry:
    """Before the start nothing refers to an entry, so it goes, and may be made again."""
    edit.require("open", "running")
    if not entry.active:
        return entry
    if edit.tournament.status == "open":
        edit.conn.execute(delete(entries).where(entries.c.id == entry.id))
        mentions.remove_name(edit.conn, entry)
        edit.log("entry_removed", "An entry was removed before the start.", entry_id=entry.id)
        return entry
    edit.log("withdrawn", f"{mention(entry.id)} was withdrawn.", entry_id=entry.id)
    return _leave(edit, entry, "withdrew")


def disqualify(edit: TournamentEdit, entry: Entry, reason: str) -> Entry:
    edit.require("open", "running", "finished")
    if entry.left_because == "disqualified":
        return entry
    edit.log("disqualified", f"{mention(entry.id)} was disqualified.", reason, entry_id=entry.id)
    return _leave(edit, entry, "disqualified")


def reinstate(edit: TournamentEdit, entry: Entry, reason: str | None = None) -> Entry:
    """Its forfeits stand until they are corrected, but its count of no-shows starts afresh."""
    edit.require("open", "running", "finished")
    if entry.active:
        return entry
    if not entry.in_field:
        entering.check_open(edit, by_organiser=True)
    entering.check_room(edit, count_active(edit.conn, edit.id) + 1)
    edit.log("reinstated", f"{mention(entry.id)} was brought back.", reason, entry_id=entry.id)
    _resume_if_ended_early(edit)
    back = {"left_because": None, "in_field": True, "checked_in": True, "paused": False}
    return edit.change_entry(entry, no_shows=0, **back)


def check_in(edit: TournamentEdit, entry: Entry, present: bool, by_organiser: bool) -> Entry:
    if present and entry.left_because == "not_checked_in":
        entering.check_open(edit, by_organiser)
        return reinstate(edit, entry)
    if not entry.active:
        raise Conflict(f"{entry.name} is {entry.status}. An organiser can reinstate the entry.")
    if entry.checked_in != present:
        edit.require(*(("open", "running") if present else ("open",)))
    return edit.change_entry(entry, checked_in=present)


def count_no_shows(
    edit: TournamentEdit, before: Result | None, after: Result | None
) -> list[Entry]:
    """Keep the count as a result is given, corrected or cleared. Gives those that it withdrew."""
    change = Counter(after.forfeits if after else ())
    change.subtract(before.forfeits if before and not before.automatic else ())
    most, withdrawn = edit.settings.max_no_shows, []
    for entry_id in (entry_id for entry_id, by in change.items() if by):
        entry = find_entry(edit.conn, edit.id, entry_id)
        entry = edit.change_entry(entry, no_shows=max(0, entry.no_shows + change[entry_id]))
        too_many = most is not None and entry.no_shows >= most
        if too_many and entry.active and change[entry_id] > 0:
            count = f"{entry.no_shows} no-show{'s' * (entry.no_shows > 1)}"
            text = f"{mention(entry.id)} was withdrawn after {count}."
            edit.log("withdrawn", text, entry_id=entry.id)
            player = filter(None, [entry.account_id])
            edit.notices.send(edit.conn, player, "withdrawn", tournament=edit.id)
            withdrawn.append(_leave(edit, entry, "no_shows"))
        elif not too_many and entry.left_because == "no_shows" and change[entry_id] < 0:
            text = f"{mention(entry.id)} is back, as a no-show was corrected."
            edit.log("reinstated", text, entry_id=entry.id)
            edit.change_entry(entry, left_because=None)
            _resume_if_ended_early(edit)
    return withdrawn


def _resume_if_ended_early(edit: TournamentEdit) -> None:
    """Take up an event that ended early for want of entries, now that one is back."""
    tournament = edit.tournament
    if tournament.status == "finished" and tournament.round < tournament.stage.last_round:
        tournament.status, tournament.finished_at, tournament.note = "running", None, None


def _leave(edit: TournamentEdit, entry: Entry, because: Leaving) -> Entry:
    edit.invalidates_pairing = True
    in_field = entry.in_field and edit.tournament.status != "open"
    entry = edit.change_entry(entry, left_because=because, in_field=in_field)
    for fixture in find_fixtures(edit.conn, edit.id, in_play(), involving(entry.id)):
        active = {other.id for other in entries_in(edit.conn, fixture).values() if other.active}
        if result := walkover(fixture.entries, active):
            edit.decide(fixture, result)
        else:
            play.unseat(edit.conn, fixture, entry.id)
    return entry
