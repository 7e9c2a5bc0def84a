"""An account's part in tournaments, for its export and its deletion."""

from typing import Any

from sqlalchemy import Connection, delete, select, update

from dicehall.storage.tables.tournaments import entries, roles, tournaments
from dicehall.tournaments import entering, leaving, lifecycle, mentions, queries, views
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import entry_of
from dicehall.tournaments.service import Tournaments

_NAMELESS = "Deleted account"
_ALL = 2**31 - 1


def export(conn: Connection, account_id: str) -> list[dict[str, Any]]:
    found = queries.newest(conn, queries.concerning(account_id), None, _ALL)
    own = [entry_of(conn, tournament["id"], account_id) for tournament in found]
    return [
        {"tournament": tournament, "entry": entry and views.entry(entry)}
        for tournament, entry in zip(found, own, strict=True)
    ]


def forget(conn: Connection, service: Tournaments, account_id: str, most: int = _ALL) -> bool:
    """Withdraw the account's entries and remove its name, in at most so many tournaments.

    Results stay, since others' standings rest on them. A tournament that is left without an
    organiser is cancelled, unless it is running and needs none. Says whether any remain.
    """
    concerned = select(tournaments.c.id).where(queries.concerning(account_id))
    ids = sorted(conn.scalars(concerned))
    for tournament_id in ids[:most]:
        with service.edit(conn, tournament_id) as edit:
            _forget_entry(edit, account_id)
            _forget_roles(edit, account_id)
    return len(ids) > most


def _forget_entry(edit: TournamentEdit, account_id: str) -> None:
    if (entry := entry_of(edit.conn, edit.id, account_id)) is None:
        return
    if edit.tournament.status in ("open", "running"):
        leaving.withdraw(edit, entry)
    nameless = {"name": _NAMELESS, "name_key": entry.id, "account_id": None, "claim_hash": None}
    edit.conn.execute(update(entries).where(entries.c.id == entry.id), nameless)
    entering.relabel_seats(edit, entry, None)
    mentions.remove_name(edit.conn, entry, _NAMELESS)


def _forget_roles(edit: TournamentEdit, account_id: str) -> None:
    ours = roles.c.tournament_id == edit.id
    if not edit.conn.execute(delete(roles).where(ours, roles.c.account_id == account_id)).rowcount:
        return
    if remaining := views.organisers(edit.conn, edit.id):
        heir = (roles.c.account_id == remaining[0]["account_id"], roles.c.role == "organiser")
        edit.conn.execute(update(roles).where(ours, *heir).values(role="creator"))
    elif edit.tournament.status == "open" or (
        edit.tournament.status == "running" and not _runs_unattended(edit)
    ):
        lifecycle.cancel(edit, "Its organiser's account was deleted.")


def _runs_unattended(edit: TournamentEdit) -> bool:
    tournament = edit.tournament
    held = tournament.paused or tournament.through is not None or tournament.next_stage is not None
    return edit.settings.online and not held
