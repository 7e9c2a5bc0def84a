"""Claim links, by which somebody plays as an entry that was added by name."""

import hashlib
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, select, update

from dicehall.checkpoints import checkpoint
from dicehall.errors import Conflict, NotFound
from dicehall.storage.tables.tournaments import audit, entries
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.mentions import mention
from dicehall.tournaments.records import (
    Entry,
    entry_of,
    find_entries,
    find_fixtures,
    in_play,
    involving,
)


class Issued(NamedTuple):
    """An entry with its claim code, at the one moment when that is known."""

    entry: Entry
    code: str | None


def new_code() -> str:
    return secrets.token_hex(16)


def digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def find(conn: Connection, code: str) -> Entry:
    row = conn.execute(select(entries).where(entries.c.claim_hash == digest(code))).first()
    if row is None:
        raise NotFound("This claim link does not work. Ask an organiser for a new one.")
    return Entry.of(row)


def claim(edit: TournamentEdit, code: str, account_id: str) -> Entry:
    """The link stays good, so that its holder can move to another phone or browser."""
    entry = find(edit.conn, code)
    if entry.account_id == account_id:
        return entry
    edit.require("open", "running")
    if other := entry_of(edit.conn, edit.id, account_id):
        raise Conflict(f"This account already plays as {other.name} in this tournament.")
    check_not_expelled(edit, account_id, besides=entry.id)
    how = "was claimed by another account, in place of {}" if entry.account_id else "was claimed"
    edit.log("claimed", f"{mention(entry.id)} {how}.", entry_id=entry.id, subject=entry.account_id)
    return _hand_over(edit, entry, account_id)


def check_not_expelled(edit: TournamentEdit, account_id: str, besides: str = "") -> None:
    """Refuse whoever has played as a disqualified entry, even if its link has passed on since."""
    ours, expelled = entries.c.tournament_id == edit.id, entries.c.left_because == "disqualified"
    if barred := set(edit.conn.scalars(select(entries.c.id).where(ours, expelled))) - {besides}:
        # The audit log is where an entry's earlier players are recorded.
        claimed = select(audit.c.body).where(
            audit.c.tournament_id == edit.id,
            audit.c.body.startswith('{"action":"claimed"'),
            audit.c.body.contains(account_id, autoescape=True) | (audit.c.account_id == account_id),
        )
        if any(orjson.loads(line)["entry_id"] in barred for line in edit.conn.scalars(claimed)):
            raise Conflict("Your entry was disqualified. An organiser can reinstate it.")


def reissue(edit: TournamentEdit, entry: Entry) -> Issued:
    edit.require("open", "running")
    if entry.claim_hash is None:
        raise Conflict("Only an entry that was added by name has a claim link.")
    if entry.account_id:
        entry = _hand_over(edit, entry, None)
    edit.log("link_reissued", f"{mention(entry.id)} got a new claim link.", entry_id=entry.id)
    return _store(edit, [with_new_code(entry)])[0]


def with_new_code(entry: Entry) -> Issued:
    code = new_code()
    return Issued(replace(entry, claim_hash=digest(code)), code)


def for_unclaimed(everyone: Iterable[Entry]) -> list[Issued]:
    """New codes, still to be stored, for the entries that nobody has claimed."""
    issued = []
    for entry in everyone:
        checkpoint()
        if entry.claim_hash and not entry.account_id:
            issued.append(with_new_code(entry))
    return issued


def reissue_unclaimed(edit: TournamentEdit, ready: Sequence[Issued]) -> list[Issued]:
    """`ready` was made before the lock was taken, so that the lock is held only briefly."""
    edit.require("open", "running")
    unclaimed = (entries.c.claim_hash.is_not(None), entries.c.account_id.is_(None))
    query = select(entries.c.id, entries.c.name).where(entries.c.tournament_id == edit.id)
    names = {row.id: row.name for row in edit.conn.execute(query.where(*unclaimed))}
    issued = [each for each in ready if names.get(each.entry.id) == each.entry.name]
    if missed := names.keys() - {each.entry.id for each in issued}:
        issued += for_unclaimed(find_entries(edit.conn, edit.id, entries.c.id.in_(missed)))
    edit.log("links_reissued", "The unclaimed entries got new claim links.")
    return _store(edit, issued)


def _store(edit: TournamentEdit, issued: list[Issued]) -> list[Issued]:
    if rows := [{"entry": entry.id, "claim_hash": entry.claim_hash} for entry, _ in issued]:
        edit.conn.execute(update(entries).where(entries.c.id == bindparam("entry")), rows)
    return issued


def _hand_over(edit: TournamentEdit, entry: Entry, account_id: str | None) -> Entry:
    for fixture in find_fixtures(edit.conn, edit.id, in_play(), involving(entry.id)):
        if fixture.match_id and entry.id in fixture.seated:
            seat = fixture.seated.index(entry.id)
            edit.matches.reseat(edit.conn, fixture.match_id, seat, account_id)
            about = {"match": fixture.match_id, "tournament": edit.id}
            edit.notices.send(edit.conn, filter(None, [account_id]), "match_ready", **about)
    return edit.change_entry(entry, account_id=account_id)
