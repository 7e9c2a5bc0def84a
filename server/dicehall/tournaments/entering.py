"""Making and editing entries."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from sqlalchemy import func, insert, select

from dicehall.accounts import Caller
from dicehall.errors import Conflict, Forbidden, InvalidRequest, NameTaken
from dicehall.ids import new_id
from dicehall.pairing.model import ROUND_BY_ROUND
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import claims, entry_list, seeding
from dicehall.tournaments.access import organises, roles_of
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.docket import Docket, quoted
from dicehall.tournaments.entry_list import EntryList
from dicehall.tournaments.records import Entry, count_active, entry_of, find_entries
from dicehall.tournaments.requests import MAX_ENTRIES, MAX_ROUND_ROBIN, EntryChanges, NewEntry
from dicehall.wire import name_key


def check_open(docket: Docket, by_organiser: bool) -> None:
    docket.require("open", "running")
    if docket.tournament.status == "open":
        return
    if docket.settings.format not in ROUND_BY_ROUND:
        raise Conflict("The tournament has started. Only a Swiss or tables takes late entries.")
    if docket.tournament.round >= docket.tournament.rounds:
        raise Conflict("The last round is already paired.")
    if not (by_organiser or docket.settings.late_entry):
        raise Conflict("The tournament has started. Ask an organiser to add you.")


def check_room(docket: Docket, wanted: int) -> None:
    most = MAX_ROUND_ROBIN if docket.settings.format == "round_robin" else MAX_ENTRIES
    most = min(most, docket.settings.max_entries or most)
    if wanted > most:
        raise Conflict(f"The tournament holds {most:,} entries, and this would make {wanted:,}.")


def enter(docket: Docket, caller: Caller) -> Issued:
    """An account enters itself."""
    caller.require("play")
    account = caller.account
    if earlier := entry_of(docket.conn, docket.id, account.id):
        if earlier.active:
            raise Conflict(f"You are already entered, as {earlier.name}.")
        raise Conflict(f"Your entry is {earlier.status}. An organiser can reinstate it.")
    by_invitation = docket.settings.admission == "invitation"
    if by_invitation and not roles_of(docket.conn, docket.id, account.id):
        raise Forbidden("Entry is by invitation. Ask an organiser for one.")
    check_open(docket, organises(docket.conn, docket.id, caller))
    _check_name(docket, account.name, "If that is you, ask an organiser for its claim link.")
    return _add(docket, [_draft(docket, account.name, account_id=account.id)])[0]


def add(docket: Docket, given: NewEntry) -> Issued:
    """An organiser adds a person by name, or a computer player."""
    check_open(docket, by_organiser=True)
    name = given.name or _bot_names(docket, str(given.bot), 1)[0]
    _check_name(docket, name, "Add an initial to tell them apart.")
    entry, code = _add(docket, [_draft(docket, name, bot=given.bot, rating=given.rating)])[0]
    if given.seed is not None:
        entry = seeding.move(docket, entry, given.seed)
    return Issued(entry, code)


def add_bots(docket: Docket, level: str, number: int) -> list[Issued]:
    check_open(docket, by_organiser=True)
    return _add(docket, [_draft(docket, n, bot=level) for n in _bot_names(docket, level, number)])


def add_listed(docket: Docket, listed: EntryList) -> list[Issued]:
    check_open(docket, by_organiser=True)
    existing = find_entries(docket.conn, docket.id)
    taken = {entry.name_key for entry in existing}
    if clashes := [row for row in listed.entries if name_key(row.name) in taken]:
        entry_list.refuse([(row.row, f"{row.name!r} is already entered") for row in clashes])
    wanted = [row.seed for row in listed.entries]
    if docket.tournament.status != "open":
        wanted = [None] * len(wanted)
    seeds = seeding.make_way(docket, existing, wanted)
    drafts = [
        replace(_draft(docket, row.name, rating=row.rating), seed=seed)
        for row, seed in zip(listed.entries, seeds, strict=True)
    ]
    return _add(docket, drafts)


def edit(docket: Docket, entry: Entry, changes: EntryChanges) -> Entry:
    if changes.name is not None and changes.name != entry.name:
        if name_key(changes.name) != entry.name_key:
            _check_name(docket, changes.name, "Add an initial to tell them apart.")
        text = f"{quoted(entry.name)} was renamed {quoted(changes.name)}."
        docket.log("entry_renamed", text, entry_id=entry.id)
        entry = docket.change_entry(entry, name=changes.name, name_key=name_key(changes.name))
    if "rating" in changes.model_fields_set:
        entry = docket.change_entry(entry, rating=changes.rating)
    if changes.seed not in (None, entry.seed):
        entry = seeding.move(docket, entry, changes.seed)
    return entry


def set_bye(
    docket: Docket, entry: Entry, round: int, points: float | None, by_organiser: bool
) -> Entry:
    """Ask to sit out a round for `points`, or with None take the request back."""
    tournament, settings = docket.tournament, docket.settings
    docket.require("open", "running")
    if settings.format not in ROUND_BY_ROUND:
        raise Conflict("Only a Swiss or tables has requested byes.")
    if points and settings.format == "tables":
        raise InvalidRequest("points: a round sat out at tables scores 0.")
    if round <= tournament.round:
        raise Conflict(f"Round {round} is already paired. An organiser can undo it if unplayed.")
    if 0 < tournament.rules.rounds < round:
        raise InvalidRequest(f"The tournament has {tournament.rules.rounds} rounds.")
    if entry.byes.get(round) == points:
        return entry
    byes = {other: worth for other, worth in entry.byes.items() if other != round}
    if points and not by_organiser and sum(map(bool, byes.values())) >= settings.half_point_byes:
        raise Conflict("You have no half-point bye left. Ask for 0, or ask an organiser.")
    text = f"{quoted(entry.name)} will play round {round} after all."
    if points is not None:
        byes[round] = points
        text = f"{quoted(entry.name)} will sit out round {round}, for {points:g} points."
    docket.log("bye_changed", text, entry_id=entry.id)
    return docket.change_entry(entry, byes=byes)


def _check_name(docket: Docket, name: str, advice: str) -> None:
    if same := find_entries(docket.conn, docket.id, entries.c.name_key == name_key(name)):
        raise NameTaken(f"There is already an entry called {same[0].name}. {advice}")


def _bot_names(docket: Docket, level: str, number: int) -> list[str]:
    keys = select(entries.c.name_key).where(entries.c.tournament_id == docket.id)
    taken = set(docket.conn.scalars(keys))
    names = (f"{level.capitalize()} bot {n}" for n in count(1))
    return list(islice((name for name in names if name_key(name) not in taken), number))


def _draft(
    docket: Docket,
    name: str,
    *,
    account_id: str | None = None,
    bot: str | None = None,
    rating: float | None = None,
) -> Entry:
    """An entry with no seed yet. Computers, and those who arrive late, are plainly present."""
    present = bot is not None or docket.tournament.status == "running"
    key = name_key(name)
    return Entry(new_id(), docket.id, name, key, 0, rating, account_id, bot, checked_in=present)


def _add(docket: Docket, drafts: Sequence[Entry]) -> list[Issued]:
    held = select(func.count(), func.max(entries.c.seed)).where(
        entries.c.tournament_id == docket.id
    )
    rows, last_seed = docket.conn.execute(held).one()
    check_room(docket, count_active(docket.conn, docket.id) + len(drafts))
    if rows + len(drafts) > 2 * MAX_ENTRIES:
        raise Conflict("The tournament has had too many entries, counting those that left.")
    added = []
    for number, draft in enumerate(drafts, 1):
        code = None if draft.account_id or draft.bot else claims.new_code()
        seed = draft.seed or (last_seed or 0) + number
        added.append(
            Issued(replace(draft, seed=seed, claim_hash=code and claims.digest(code)), code)
        )
    docket.conn.execute(insert(entries), [entry.row() for entry, _ in added])
    if len(added) > 1:
        docket.log("entries_added", f"{len(added):,} entries were added.")
    elif docket.tournament.status == "running":
        docket.log("late_entry", f"{quoted(drafts[0].name)} entered late.", entry_id=drafts[0].id)
    return added
