"""The order of the entries."""

import random
from collections.abc import Sequence
from itertools import count

from sqlalchemy import bindparam, update

from dicehall.errors import InvalidRequest
from dicehall.ratings import current_ratings
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Entry, find_entries, find_entry


def by_hand(edit: TournamentEdit, top: Sequence[str]) -> None:
    """These entries come first, and the others follow as they stood."""
    edit.require("open")
    everyone = find_entries(edit.conn, edit.id)
    place = {entry_id: number for number, entry_id in enumerate(top)}
    if len(place) < len(top) or not place.keys() <= {entry.id for entry in everyone}:
        raise InvalidRequest("entries: name entries of this tournament by their ids, each once.")
    _number(edit, sorted(everyone, key=lambda entry: place.get(entry.id, len(place))))
    edit.tournament.settings = edit.settings.model_copy(update={"seeding": "manual"})
    edit.log("seeded", "The seeds were set by hand.")


def move(edit: TournamentEdit, entry: Entry, seed: int) -> Entry:
    """Put one entry at a place in the order; those from there on move down."""
    edit.require("open")
    order = find_entries(edit.conn, edit.id, entries.c.id != entry.id)
    if max(seed, entry.seed, *(other.seed for other in order)) <= len(order) + 1:
        order.insert(seed - 1, entry)
        _number(edit, order)
    else:  # seeds with gaps in them, as when they are given in no particular order
        edit.change_entry(entry, seed=make_way(edit, order, [seed])[0])
    return find_entry(edit.conn, edit.id, entry.id)


def make_way(
    edit: TournamentEdit, existing: Sequence[Entry], wanted: Sequence[int | None]
) -> list[int]:
    """Seeds for newcomers. Those that want one get it, and those that do not come last."""
    taken = {seed for seed in wanted if seed is not None}
    moved = {}
    last = 0
    for entry in existing:
        last = next(seed for seed in count(max(entry.seed, last + 1)) if seed not in taken)
        if last != entry.seed:
            moved[entry.id] = last
    _store(edit, moved)
    rest = count(max(last, *taken, 0) + 1)
    return [seed or next(rest) for seed in wanted]


def at_start(edit: TournamentEdit) -> None:
    """Number the field from 1, in the way that the organiser chose."""
    order = find_entries(edit.conn, edit.id)
    if edit.settings.seeding == "lot":
        random.Random(edit.tournament.lot).shuffle(order)
    elif edit.settings.seeding == "rating":
        accounts = [entry.account_id for entry in order if entry.account_id]
        earned = current_ratings(edit.conn, edit.settings.game, accounts)

        def weakness(entry: Entry) -> tuple[bool, float]:
            rating = earned.get(entry.account_id or "") if entry.rating is None else entry.rating
            return rating is None, -(rating or 0)

        order.sort(key=weakness)
    _number(edit, sorted(order, key=lambda entry: not entry.in_field))


def _number(edit: TournamentEdit, order: Sequence[Entry]) -> None:
    _store(edit, {entry.id: seed for seed, entry in enumerate(order, 1) if entry.seed != seed})


def _store(edit: TournamentEdit, seeds: dict[str, int]) -> None:
    if seeds:
        statement = update(entries).where(entries.c.id == bindparam("entry"))
        edit.conn.execute(statement, [{"entry": id, "seed": n} for id, n in seeds.items()])
