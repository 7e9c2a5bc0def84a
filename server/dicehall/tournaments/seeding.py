"""The order of the entries."""

import random
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from dicehall.errors import InvalidRequest
from dicehall.ratings import current_ratings
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Entry, find_entry


class _Seeded(NamedTuple):
    """All of an entry that its place depends on, which is much quicker to load than the whole."""

    id: str
    seed: int
    rating: float | None
    account_id: str | None
    in_field: bool


def by_hand(edit: TournamentEdit, top: Sequence[str]) -> None:
    """These entries come first, and the others follow as they would have at the start."""
    edit.require("open")
    everyone = _as_chosen(edit)
    place = {entry_id: number for number, entry_id in enumerate(top)}
    if len(place) < len(top) or not place.keys() <= {entry.id for entry in everyone}:
        raise InvalidRequest("entries: name entries of this tournament by their ids, each once.")
    _number(edit, sorted(everyone, key=lambda entry: place.get(entry.id, len(place))))
    text = "The seeds were set by hand."
    if edit.settings.seeding != "manual":
        text += f" Seeding by {edit.settings.seeding} is now off."
    edit.tournament.settings = edit.settings.model_copy(update={"seeding": "manual"})
    edit.log("seeded", text)


def move(edit: TournamentEdit, entry: Entry, seed: int) -> Entry:
    """Put one entry at a place in the order; those from there on move down."""
    edit.require("open")
    everyone = _by_seed(edit)
    order = [other for other in everyone if other.id != entry.id]
    if max(seed, everyone[-1].seed) <= len(everyone):
        order.insert(seed - 1, next(each for each in everyone if each.id == entry.id))
        _number(edit, order)
    else:  # seeds with gaps in them, as when they are given in no particular order
        edit.change_entry(entry, seed=make_way(edit, [seed], besides=entry.id)[0])
    return find_entry(edit.conn, edit.id, entry.id)


def make_way(edit: TournamentEdit, wanted: Sequence[int | None], besides: str = "") -> list[int]:
    """Seeds for newcomers. Those that want one get it, and those that do not come last."""
    taken = {seed for seed in wanted if seed is not None}
    moved = {}
    last = 0
    for entry in (entry for entry in _by_seed(edit) if entry.id != besides):
        last = next(seed for seed in count(max(entry.seed, last + 1)) if seed not in taken)
        if last != entry.seed:
            moved[entry.id] = last
    _store(edit, moved)
    rest = count(max(last, *taken, 0) + 1)
    return [seed or next(rest) for seed in wanted]


def at_start(edit: TournamentEdit) -> None:
    """Number the field from 1, in the way that the organiser chose."""
    _number(edit, sorted(_as_chosen(edit), key=lambda entry: not entry.in_field))


def _by_seed(edit: TournamentEdit) -> list[_Seeded]:
    query = select(*(entries.c[name] for name in _Seeded._fields))
    query = query.where(entries.c.tournament_id == edit.id)
    return list(map(_Seeded._make, edit.conn.execute(query.order_by(entries.c.seed, entries.c.id))))


def _as_chosen(edit: TournamentEdit) -> list[_Seeded]:
    order = _by_seed(edit)
    if edit.settings.seeding == "lot":
        random.Random(edit.tournament.lot).shuffle(order)
    elif edit.settings.seeding == "rating":
        accounts = [entry.account_id for entry in order if entry.account_id]
        earned = current_ratings(edit.conn, edit.settings.game, accounts)

        def weakness(entry: _Seeded) -> tuple[bool, float]:
            rating = earned.get(entry.account_id or "") if entry.rating is None else entry.rating
            return rating is None, -(rating or 0)

        order.sort(key=weakness)
    return order


def _number(edit: TournamentEdit, order: Sequence[_Seeded]) -> None:
    _store(edit, {entry.id: seed for seed, entry in enumerate(order, 1) if entry.seed != seed})


def _store(edit: TournamentEdit, seeds: dict[str, int]) -> None:
    if seeds:
        statement = update(entries).where(entries.c.id == bindparam("entry"))
        edit.conn.execute(statement, [{"entry": id, "seed": n} for id, n in seeds.items()])
