"""Making and editing entries."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from dicehall.accounts import Caller
from dicehall.checkpoints import checkpoint
from dicehall.errors import Conflict, Forbidden, InvalidRequest, NameTaken
from dicehall.games import GAMES
from dicehall.ids import new_id
from dicehall.pairing import FORMATS, Format
from dicehall.pairing.model import MAX_ENTRIES
from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import claims, entry_lists, mentions, seeding, views
from dicehall.tournaments.access import organises, roles_of
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.entry_lists import Listed
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import (
    Entry,
    count_active,
    entry_of,
    find_entries,
    find_fixtures,
    involving,
)
from dicehall.tournaments.requests import EntryChanges, NewEntry
from dicehall.wire import name_key

_LEFT_TO_DEFAULT = ("left_because", "paused", "playing", "tally")

Settled = dict[str, Any]
"""What only the lock can settle about a new entry: its `seed`, and whether it is `checked_in`."""


class Newcomer(NamedTuple):
    """An entry that is ready to be stored, but for its seed. Many are made before the lock."""

    entry: Entry
    code: str | None
    row: dict[str, Any]


def newcomer(tournament_id: str, name: str, *, by_name: bool, **fields: Any) -> Newcomer:
    """Only one who is added by name has a claim link. A computer is plainly present."""
    checkpoint()
    code = claims.new_code() if by_name else None
    fields |= {"claim_hash": code and claims.digest(code), "checked_in": bool(fields.get("bot"))}
    entry = Entry(new_id(), tournament_id, name, name_key(name), 0, **fields)
    row = {name: value for name, value in entry.row().items() if name not in _LEFT_TO_DEFAULT}
    return Newcomer(entry, code, row)


def check_open(edit: TournamentEdit, by_organiser: bool) -> None:
    edit.require("open", "running")
    if edit.tournament.status == "open":
        return
    if not edit.format.takes_late_entries:
        able = _formats_that(lambda format: format.takes_late_entries)
        raise Conflict(f"The tournament has started. Only {able} takes late entries.")
    if not edit.tournament.takes_entries_now:
        raise Conflict("The first stage is over, so nobody else can enter.")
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
    """An account enters itself, or comes back after withdrawing."""
    caller.require("play")
    account = caller.account
    earlier = entry_of(edit.conn, edit.id, account.id)
    if earlier and earlier.active:
        raise Conflict(f"You are already entered, as {earlier.name}.")
    if earlier and earlier.left_because != "withdrew":
        raise Conflict(f"Your entry is {earlier.status}. An organiser can reinstate it.")
    claims.check_not_expelled(edit, account.id)
    let_in = (earlier and earlier.claim_hash) or roles_of(edit.conn, edit.id, account.id)
    if edit.settings.admission == "invitation" and not let_in:
        raise Forbidden("Entry is by invitation. Ask an organiser for one.")
    check_open(edit, organises(edit.conn, edit.id, caller))
    if earlier:
        check_room(edit, count_active(edit.conn, edit.id) + 1)
        edit.log("returned", f"{mention(earlier.id)} came back.", entry_id=earlier.id)
        back = {"left_because": None, "in_field": True, "paused": False, "no_shows": 0}
        return Issued(edit.change_entry(earlier, **back), None)
    if getattr(edit.settings, "rated", False) and account.guest:
        raise Forbidden("This tournament is rated, so guests cannot enter. Register first.")
    _check_name(edit, account.name, "If that is you, ask an organiser for its claim link.")
    return add_all(edit, [newcomer(edit.id, account.name, by_name=False, account_id=account.id)])[0]


def add(edit: TournamentEdit, given: NewEntry) -> Issued:
    """An organiser adds a person by name, or a computer player."""
    check_open(edit, by_organiser=True)
    name = given.name or _free_names(str(given.bot), 1, name_keys(edit.conn, edit.id))[0]
    _check_name(edit, name, "Add an initial to tell them apart.")
    new = newcomer(edit.id, name, by_name=not given.bot, bot=given.bot, rating=given.rating)
    entry, code = add_all(edit, [new])[0]
    if given.seed is not None:
        entry = seeding.move(edit, entry, given.seed)
    return Issued(entry, code)


def new_bots(tournament_id: str, level: str, number: int, taken: Collection[str]) -> list[Newcomer]:
    """Computer players, with names whose keys are not `taken`."""
    names = _free_names(level, number, taken)
    return [newcomer(tournament_id, name, by_name=False, bot=level) for name in names]


def add_bots(edit: TournamentEdit, ready: Sequence[Newcomer]) -> list[Issued]:
    check_open(edit, by_organiser=True)
    taken = name_keys(edit.conn, edit.id)
    if any(bot.entry.name_key in taken for bot in ready):
        ready = new_bots(edit.id, str(ready[0].entry.bot), len(ready), taken)
    return add_all(edit, ready)


def from_list(tournament_id: str, listed: Sequence[Listed]) -> list[Newcomer]:
    return [newcomer(tournament_id, row.name, by_name=True, rating=row.rating) for row in listed]


def add_listed(
    edit: TournamentEdit, listed: Sequence[Listed], ready: Sequence[Newcomer], *, dry_run: bool
) -> list[Settled]:
    """`ready` is what `from_list` made of the list. The caller rolls a dry run back."""
    check_open(edit, by_organiser=True)
    taken = name_keys(edit.conn, edit.id)
    pairs = zip(listed, ready, strict=True)
    if clashes := [row for row, new in pairs if new.entry.name_key in taken]:
        entry_lists.refuse([(row.row, f"{row.name!r} is already entered") for row in clashes])
    is_open = edit.tournament.status == "open"
    seeds = seeding.make_way(edit, [row.seed if is_open else None for row in listed])
    return _insert(edit, ready, seeds, store=not dry_run)


def change(edit: TournamentEdit, entry: Entry, changes: EntryChanges) -> Entry:
    if changes.name is not None and changes.name != entry.name:
        if name_key(changes.name) != entry.name_key:
            _check_name(edit, changes.name, "Add an initial to tell them apart.")
        edit.log("entry_renamed", mentions.renaming(entry.name, changes.name), entry_id=entry.id)
        relabel_seats(edit, entry, changes.name)
        entry = edit.change_entry(entry, name=changes.name, name_key=name_key(changes.name))
    if "rating" in changes.model_fields_set:
        entry = edit.change_entry(entry, rating=changes.rating)
    if changes.seed not in (None, entry.seed):
        entry = seeding.move(edit, entry, changes.seed)
    return entry


def relabel_seats(edit: TournamentEdit, entry: Entry, name: str | None) -> None:
    """The matches of an entry that was added by name show that name, not its account's."""
    own = seats.c.label == entry.name
    if entry.account_id:
        own |= seats.c.label.is_not(None) & (seats.c.account_id == entry.account_id)
    if entry.bot or entry.claim_hash:
        fixtures = find_fixtures(edit.conn, edit.id, involving(entry.id))
        if matches := [match for fixture in fixtures for match in fixture.matches]:
            edit.conn.execute(
                update(seats).where(seats.c.match_id.in_(matches), own), {"label": name}
            )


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
    text = f"{mention(entry.id)} will play round {round} after all."
    if points is not None:
        byes[round] = points
        text = f"{mention(entry.id)} will sit out round {round}, for {points:g} points."
    edit.log("bye_changed", text, entry_id=entry.id)
    if not by_organiser and points is not None:
        organisers = [each["account_id"] for each in views.organisers(edit.conn, edit.id)]
        edit.notices.send(edit.conn, organisers, "bye_requested", tournament=edit.id)
    return edit.change_entry(entry, byes=byes)


def _formats_that(have: Callable[[type[Format]], bool]) -> str:
    return " or ".join(format.in_sentence() for format in FORMATS.values() if have(format))


def _check_name(edit: TournamentEdit, name: str, advice: str) -> None:
    if same := find_entries(edit.conn, edit.id, entries.c.name_key == name_key(name)):
        raise NameTaken(f"There is already an entry called {same[0].name}. {advice}")


def name_keys(conn: Connection, tournament_id: str) -> set[str]:
    ours = entries.c.tournament_id == tournament_id
    return set(conn.scalars(select(entries.c.name_key).where(ours)))


def _free_names(level: str, number: int, taken: Collection[str]) -> list[str]:
    names = (f"{level.capitalize()} bot {n}" for n in count(1))
    return list(islice((name for name in names if name.lower() not in taken), number))


def add_all(edit: TournamentEdit, ready: Sequence[Newcomer]) -> list[Issued]:
    """Store entries whose names are known to be free, after the last seed."""
    pairs = zip(ready, _insert(edit, ready), strict=True)
    return [Issued(replace(new.entry, **settled), new.code) for new, settled in pairs]


def _insert(
    edit: TournamentEdit,
    ready: Sequence[Newcomer],
    seeds: Sequence[int] = (),
    *,
    store: bool = True,
) -> list[Settled]:
    game = GAMES[edit.settings.game]
    if any(new.entry.bot for new in ready) and game.strategy() is None:
        raise InvalidRequest(f"{game.name} has no computer players, so only people can enter.")
    held = select(func.count(), func.max(entries.c.seed)).where(entries.c.tournament_id == edit.id)
    rows, last_seed = edit.conn.execute(held).one()
    check_room(edit, count_active(edit.conn, edit.id) + len(ready))
    if rows + len(ready) > 2 * MAX_ENTRIES:
        raise Conflict("The tournament has had too many entries, counting those that left.")
    late = edit.tournament.status == "running"  # and so plainly present
    settled: list[Settled] = [
        {"seed": seed, "checked_in": late or new.entry.checked_in}
        for new, seed in zip(ready, seeds or count((last_seed or 0) + 1), strict=False)
    ]
    if store:
        pairs = zip(ready, settled, strict=True)
        edit.conn.execute(insert(entries), [new.row | own for new, own in pairs])
    if len(ready) > 1:
        edit.log("entries_added", f"{len(ready):,} entries were added.")
    elif late:
        entry_id = ready[0].entry.id
        edit.log("late_entry", f"{mention(entry_id)} entered late.", entry_id=entry_id)
    return settled
