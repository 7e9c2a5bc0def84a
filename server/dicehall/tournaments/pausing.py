"""An entry of a continuous stage that takes a break."""

from dicehall.errors import Conflict
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Entry


def set_paused(edit: TournamentEdit, entry: Entry, paused: bool) -> Entry:
    """A match that it is playing goes on."""
    edit.require("open", "running")
    if not edit.format.continuous:
        raise Conflict(f"An entry cannot pause in {edit.format.in_sentence()}.")
    if not entry.active:
        raise Conflict(f"{entry.name} is {entry.status}.")
    return edit.change_entry(entry, paused=paused)
