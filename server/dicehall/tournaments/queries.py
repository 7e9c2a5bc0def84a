"""Lists of tournaments, and what belongs to one reader."""

from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, func, select, union

from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.tournaments import audit, entries, roles, tournaments
from dicehall.times import to_wire
from dicehall.tournaments import access, mentions, views
from dicehall.tournaments.records import (
    IN_PLAY,
    Tournament,
    entries_in,
    entry_of,
    find_fixtures,
    involving,
)

Json = dict[str, Any]

_ABOUT = dict.fromkeys(("entry_id", "pairing", "before", "after"))


def public() -> ColumnElement[bool]:
    """Those that are listed: public, and not created by an account that is banned."""
    created = (roles.c.tournament_id == tournaments.c.id, roles.c.role == "creator")
    banned = select(roles.c.role).join_from(roles, accounts).where(*created, accounts.c.banned)
    return (tournaments.c.visibility == "public") & ~banned.exists()


def concerning(account_id: str) -> ColumnElement[bool]:
    parts = (
        select(t.c.tournament_id).where(t.c.account_id == account_id) for t in (roles, entries)
    )
    return tournaments.c.id.in_(union(*parts))


def newest(
    conn: Connection,
    which: ColumnElement[bool],
    before: str | None,
    limit: int,
    **equal: str | None,
) -> list[Json]:
    query = select(tournaments).where(which).order_by(tournaments.c.id.desc()).limit(limit)
    query = query.filter_by(**{column: value for column, value in equal.items() if value})
    if before is not None:
        query = query.where(tournaments.c.id < before)
    return [views.tournament(conn, Tournament.of(row)) for row in conn.execute(query).all()]


def count_open(conn: Connection, account_id: str) -> int:
    """The unfinished tournaments that an account has created."""
    created = (roles.c.account_id == account_id, roles.c.role == "creator")
    query = select(func.count()).select_from(roles.join(tournaments)).where(*created)
    return conn.execute(query.where(tournaments.c.finished_at.is_(None))).scalar_one()


def part_of(conn: Connection, tournament: Tournament, account_id: str) -> Json:
    held = access.roles_of(conn, tournament.id, account_id)
    entry = entry_of(conn, tournament.id, account_id)
    own = find_fixtures(conn, tournament.id, involving(entry.id)) if entry else []
    if tournament.stage.format.schedules_ahead:
        own = [fixture for fixture in own if fixture.round <= tournament.round]
    playing = [fixture for fixture in own if fixture.state in IN_PLAY]
    own = [fixture for fixture in playing if not fixture.postponed] or playing or own
    now = own[-1] if own else None
    return {
        "organiser": not held.isdisjoint(access.ORGANISING),
        "invited": "invited" in held,
        "entry": entry and views.entry(entry),
        "pairing": now and views.pairing(now, tournament, entries_in(conn, now)),
        "match": now.match_id if now and entry and entry.active else None,
    }


def invited(conn: Connection, tournament_id: str, after: str | None, limit: int) -> list[Json]:
    query = (
        select(roles.c.account_id, accounts.c.name)
        .join_from(roles, accounts)
        .where(roles.c.tournament_id == tournament_id, roles.c.role == "invited")
        .where(roles.c.account_id > (after or ""))
        .order_by(roles.c.account_id)
    )
    return [
        {"account_id": account, "name": name} for account, name in conn.execute(query.limit(limit))
    ]


def audit_log(conn: Connection, tournament_id: str, before: int | None, limit: int) -> list[Json]:
    query = select(audit, accounts.c.name).outerjoin_from(audit, accounts)
    query = query.where(audit.c.tournament_id == tournament_id)
    if before is not None:
        query = query.where(audit.c.seq < before)
    lines = [
        {"seq": row.seq, "at": to_wire(row.at), "account_id": row.account_id}
        | {"account_name": row.name, **_ABOUT, **_named(conn, orjson.loads(row.body))}
        for row in conn.execute(query.order_by(audit.c.seq.desc()).limit(limit)).all()
    ]
    return mentions.resolved(conn, lines)


def _named(conn: Connection, line: Json) -> Json:
    """A line about an account holds its id, so that its name goes when it is deleted."""
    if subject := line.pop("subject", None):
        name = conn.scalar(select(accounts.c.name).where(accounts.c.id == subject))
        line["text"] = line["text"].format(name or "A deleted account")
    return line
