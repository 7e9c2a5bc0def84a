"""An account's part in seasons, for its export and its deletion."""

from typing import Any

from sqlalchemy import Connection, select, update

from dicehall.seasons import editing, records, views
from dicehall.seasons.records import Member
from dicehall.storage.tables.seasons import events, links, members, seasons
from dicehall.storage.tables.tournaments import entries

_NAMELESS = "Deleted account"


def export(conn: Connection, account_id: str) -> list[dict[str, Any]]:
    found = []
    for season in records.newest(conn, _concerned(account_id), None, None):
        own, _ = _own(conn, season.id, account_id)
        listed = [{"name": each.name, "rating": each.rating, "active": each.active} for each in own]
        found.append({"season": views.season(season), "members": listed})
    return found


def forget(conn: Connection, account_id: str) -> None:
    """Call it while the account's entries are still its own.

    Its results stay in the table, without a name. A season that it organised stays as it stands.
    """
    concerned = select(seasons.c.id).where(_concerned(account_id)).order_by(seasons.c.id)
    for season_id in conn.scalars(concerned).all():
        conn.execute(update(seasons).filter_by(id=season_id).values(version=seasons.c.version + 1))
        own, unlinked = _own(conn, season_id, account_id)
        for member in own:
            nameless = {"name": _NAMELESS, "name_key": member.id, "rating": None, "active": False}
            this = update(members).filter_by(season_id=season_id, id=member.id)
            conn.execute(this.values(nameless))
        if own:
            editing.store_links(conn, season_id, dict.fromkeys(unlinked, own[0].id))
    conn.execute(update(seasons).filter_by(account_id=account_id).values(account_id=None))


def _concerned(account_id: str) -> Any:
    return (seasons.c.account_id == account_id) | seasons.c.id.in_(records.played_by(account_id))


def _own(conn: Connection, season_id: str, account_id: str) -> tuple[list[Member], list[str]]:
    """The stored members that an account has played as, and its entries that have no link yet."""
    joined = entries.join(events, events.c.tournament_id == entries.c.tournament_id).outerjoin(
        links, links.c.entry_id == entries.c.id
    )
    columns = entries.c.id, entries.c.name_key, entries.c.account_id, links.c.member_id
    played = select(*columns).select_from(joined).where(events.c.season_id == season_id)
    mine = conn.execute(played.where(entries.c.account_id == account_id)).all()
    unlinked = {row.id: row.name_key for row in mine if row.member_id is None}
    query = select(*(members.c[name] for name in Member._fields)).filter_by(season_id=season_id)
    linked = members.c.id.in_({row.member_id for row in mine} - {None})
    found = conn.execute(query.where(linked | members.c.name_key.in_(unlinked.values())))
    own = list(map(Member._make, found))
    # A member that somebody else has played as since is theirs.
    held = played.where(links.c.member_id.in_([each.id for each in own]))
    rows = conn.execute(held.where(entries.c.account_id.is_not(None)).order_by(entries.c.id))
    holders = {row.member_id: row.account_id for row in rows}
    return [each for each in own if holders.get(each.id, account_id) == account_id], list(unlinked)
