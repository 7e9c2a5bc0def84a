"""Claim links, by which somebody plays as an entry that was added by name."""

import hashlib
import secrets
from typing import NamedTuple

from sqlalchemy import Connection, select

from dicehall.errors import Conflict, NotFound
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments.edit import TournamentEdit, quoted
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
    how = "was claimed by another account" if entry.account_id else "was claimed"
    edit.log("claimed", f"{quoted(entry.name)} {how}.", entry_id=entry.id)
    return _hand_over(edit, entry, account_id)


def reissue(edit: TournamentEdit, entry: Entry) -> Issued:
    edit.require("open", "running")
    if entry.claim_hash is None:
        raise Conflict("Only an entry that was added by name has a claim link.")
    if entry.account_id:
        entry = _hand_over(edit, entry, None)
    edit.log("link_reissued", f"{quoted(entry.name)} got a new claim link.", entry_id=entry.id)
    return _issue(edit, entry)


def reissue_unclaimed(edit: TournamentEdit) -> list[Issued]:
    edit.require("open", "running")
    unclaimed = (entries.c.claim_hash.is_not(None), entries.c.account_id.is_(None))
    edit.log("links_reissued", "The unclaimed entries got new claim links.")
    return [_issue(edit, entry) for entry in find_entries(edit.conn, edit.id, *unclaimed)]


def _issue(edit: TournamentEdit, entry: Entry) -> Issued:
    code = new_code()
    return Issued(edit.change_entry(entry, claim_hash=digest(code)), code)


def _hand_over(edit: TournamentEdit, entry: Entry, account_id: str | None) -> Entry:
    for fixture in find_fixtures(edit.conn, edit.id, in_play(), involving(entry.id)):
        if fixture.match_id and entry.id in fixture.seated:
            seat = fixture.seated.index(entry.id)
            edit.matches.reseat(edit.conn, fixture.match_id, seat, account_id)
            about = {"match": fixture.match_id, "tournament": edit.id}
            edit.notices.send(edit.conn, filter(None, [account_id]), "match_ready", **about)
    return edit.change_entry(entry, account_id=account_id)
