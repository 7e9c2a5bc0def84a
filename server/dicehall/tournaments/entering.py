"""Making and editing entries."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count, islice

from sqlalchemy import func, insert, select

from dicehall.accounts import Caller
from dicehall.errors import Conflict, Forbidden, InvalidRequest, NameTaken
from dicehall.games import GAMES
from dicehall.ids import new_id
from dicehall.pairing import FORMATS, Format
from dicehall.pairing.model import MAX_ENTRIES
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import claims, entry_list, seeding
from dicehall.tournaments.access import organises, roles_of
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.edit import TournamentEdit, quoted
from dicehall.tournaments.entry_list import EntryList
from dicehall.tournaments.records import Entry, count_active, entry_of, find_entries
from dicehall.tournaments.requests import EntryChanges, NewEntry
from dicehall.wire import name_key


def check_open(edit: TournamentEdit, by_organiser: bool) -> None:
    edit.require("open", "running")
    if edit.tournament.status == "open":
        return
    if not edit.format.takes_late_entries:
        able = _formats_that(lambda format: format.takes_late_entries)
        raise Conflict(f"The tournament has started. Only {able} takes late entries.")
    if 0 < edit.tournament.stage.last_round <= edit.tournament.round:
        raise Conflict("The last round is already paired.")
    if not (by_organiser or edit.settings.late_entry):
        raise Conflict("The tournament has started. Ask an organiser to add you.")


def check_room(edit: TournamentEdit, wanted: int) -> None:
    most = edit.tournament.stages[0].format.max_entries
    most = min(most, edit.settings.max_entries or most)
    if wanted > most:
        raise Conflict(f"The tournament holds {most:,} entries, and this would make {wanted:,}.")


def check_bots_can_play(edit: TournamentEdit) -> None:
    """Refuse a change of game that would leave computer entries with no way to play."""
    game = GAMES[edit.settings.game]
    if game.strategy() is None and find_entries(edit.conn, edit.id, entries.c.bot.is_not(None)):
        raise Conflict(f"{game.name} has no computer players. Remove the computer entries first.")


def enter(edit: TournamentEdit, caller: Caller) -> Issued:
    """An account enters itself."""
    caller.require("play")
    account = caller.account
    if earlier := entry_of(edit.conn, edit.id, account.id):
        if earlier.active:
            raise Conflict(f"You are already entered, as {earlier.name}.")
        raise Conflict(f"Your entry is {earlier.status}. An organiser can reinstate it.")
    by_invitation = edit.settings.admission == "invitation"
    if by_invitation and not roles_of(edit.conn, edit.id, account.id):
        raise Forbidden("Entry is by invitation. Ask an organiser for one.")
    check_open(edit, organises(edit.conn, edit.id, caller))
    _check_name(edit, account.name, "If that is you, ask an organiser for its claim link.")
    return _add(edit, [_draft(edit, account.name, account_id=account.id)])[0]


def add(edit: TournamentEdit, given: NewEntry) -> Issued:
    """An organiser adds a person by name, or a computer player."""
    check_open(edit, by_organiser=True)
    name = given.name or _bot_names(edit, str(given.bot), 1)[0]
    _check_name(edit, name, "Add an initial to tell them apart.")
    entry, code = _add(edit, [_draft(edit, name, bot=given.bot, rating=given.rating)])[0]
    if given.seed is not None:
        entry = seeding.move(edit, entry, given.seed)
    return Issued(entry, code)


def add_bots(edit: TournamentEdit, level: str, number: int) -> list[Issued]:
    check_open(edit, by_organiser=True)
    return _add(edit, [_draft(edit, n, bot=level) for n in _bot_names(edit, level, number)])


def add_listed(edit: TournamentEdit, listed: EntryList) -> list[Issued]:
    check_open(edit, by_organiser=True)
    existing = find_entries(edit.conn, edit.id)
    taken = {entry.name_key for entry in existing}
    if clashes := [row for row in listed.entries if name_key(row.name) in taken]:
        entry_list.refuse([(row.row, f"{row.name!r} is already entered") for row in clashes])
    wanted = [row.seed for row in listed.entries]
    if edit.tournament.status != "open":
        wanted = [None] * len(wanted)
    seeds = seeding.make_way(edit, existing, wanted)
    drafts = [
        replace(_draft(edit, row.name, rating=row.rating), seed=seed)
        for row, seed in zip(listed.entries, seeds, strict=True)
    ]
    return _add(edit, drafts)


def change(edit: TournamentEdit, entry: Entry, changes: EntryChanges) -> Entry:
    if changes.name is not None and changes.name != entry.name:
        if name_key(changes.name) != entry.name_key:
            _check_name(edit, changes.name, "Add an initial to tell them apart.")
        text = f"{quoted(entry.name)} was renamed {quoted(changes.name)}."
        edit.log("entry_renamed", text, entry_id=entry.id)
        entry = edit.change_entry(entry, name=changes.name, name_key=name_key(changes.name))
    if "rating" in changes.model_fields_set:
        entry = edit.change_entry(entry, rating=changes.rating)
    if changes.seed not in (None, entry.seed):
        entry = seeding.move(edit, entry, changes.seed)
    return entry


def set_bye(
    edit: TournamentEdit, entry: Entry, round: int, points: float | None, by_organiser: bool
) -> Entry:
    """Ask to sit out a round for `points`, or with None take the request back."""
    tournament, settings = edit.tournament, edit.settings
    edit.require("open", "running")
    if not edit.format.takes_requested_byes:
        able = _formats_that(lambda format: format.takes_requested_byes)
        raise Conflict(f"Only {able} has requested byes.")
    if points and not edit.format.takes_half_point_byes:
        raise InvalidRequest(f"points: a round sat out at {edit.format.in_sentence()} scores 0.")
    if round <= tournament.round:
        raise Conflict(f"Round {round} is already paired. An organiser can undo it if unplayed.")
    if 0 < tournament.stage.last_round < round:
        raise InvalidRequest(f"The tournament has {tournament.stage.last_round} rounds.")
    if entry.byes.get(round) == points:
        return entry
    byes = {other: worth for other, worth in entry.byes.items() if other != round}
    if points and not by_organiser and sum(map(bool, byes.values())) >= settings.half_point_byes:
        raise Conflict("You have no half-point bye left. Ask for 0, or ask an organiser.")
    text = f"{quoted(entry.name)} will play round {round} after all."
    if points is not None:
        byes[round] = points
        text = f"{quoted(entry.name)} will sit out round {round}, for {points:g} points."
    edit.log("bye_changed", text, entry_id=entry.id)
    return edit.change_entry(entry, byes=byes)


def _formats_that(have: Callable[[type[Format]], bool]) -> str:
    return " or ".join(format.in_sentence() for format in FORMATS.values() if have(format))


def _check_name(edit: TournamentEdit, name: str, advice: str) -> None:
    if same := find_entries(edit.conn, edit.id, entries.c.name_key == name_key(name)):
        raise NameTaken(f"There is already an entry called {same[0].name}. {advice}")


def _bot_names(edit: TournamentEdit, level: str, number: int) -> list[str]:
    keys = select(entries.c.name_key).where(entries.c.tournament_id == edit.id)
    taken = set(edit.conn.scalars(keys))
    names = (f"{level.capitalize()} bot {n}" for n in count(1))
    return list(islice((name for name in names if name_key(name) not in taken), number))


def _draft(
    edit: TournamentEdit,
    name: str,
    *,
    account_id: str | None = None,
    bot: str | None = None,
    rating: float | None = None,
) -> Entry:
    """An entry with no seed yet. Computers, and those who arrive late, are plainly present."""
    present = bot is not None or edit.tournament.status == "running"
    key = name_key(name)
    return Entry(new_id(), edit.id, name, key, 0, rating, account_id, bot, checked_in=present)


def _add(edit: TournamentEdit, drafts: Sequence[Entry]) -> list[Issued]:
    game = GAMES[edit.settings.game]
    if any(draft.bot for draft in drafts) and game.strategy() is None:
        raise InvalidRequest(f"{game.name} has no computer players, so only people can enter.")
    held = select(func.count(), func.max(entries.c.seed)).where(entries.c.tournament_id == edit.id)
    rows, last_seed = edit.conn.execute(held).one()
    check_room(edit, count_active(edit.conn, edit.id) + len(drafts))
    if rows + len(drafts) > 2 * MAX_ENTRIES:
        raise Conflict("The tournament has had too many entries, counting those that left.")
    added = []
    for number, draft in enumerate(drafts, 1):
        code = None if draft.account_id or draft.bot else claims.new_code()
        seed = draft.seed or (last_seed or 0) + number
        added.append(
            Issued(replace(draft, seed=seed, claim_hash=code and claims.digest(code)), code)
        )
    edit.conn.execute(insert(entries), [entry.row() for entry, _ in added])
    if len(added) > 1:
        edit.log("entries_added", f"{len(added):,} entries were added.")
    elif edit.tournament.status == "running":
        edit.log("late_entry", f"{quoted(drafts[0].name)} entered late.", entry_id=drafts[0].id)
    return added
