"""Opening the attempts at a deal to everyone, once none of them is in play."""

from functools import partial

import orjson
from sqlalchemy import Connection, bindparam, select, update

from dicehall.core import Core
from dicehall.matches import channels, totals
from dicehall.matches.model import ENDED
from dicehall.storage import after_commit
from dicehall.storage.tables.matches import matches

AT_ONCE = 100

_UNSEAL = (
    update(matches)
    .where(matches.c.id == bindparam("of_match"))
    .values(sealed=False, revision=matches.c.revision + 1)
)


def in_play(conn: Connection, deal_id: str) -> list[str]:
    """Some of the attempts that have not ended."""
    query = select(matches.c.id).where(matches.c.deal_id == deal_id, matches.c.status.not_in(ENDED))
    return list(conn.scalars(query.limit(AT_ONCE)))


def unseal_some(conn: Connection, core: Core, deal_id: str, visibility: str) -> bool:
    """False once none is left. The deal must take no more attempts, and have none `in_play`."""
    query = select(matches.c.id, matches.c.secret, matches.c.final_state).where(
        matches.c.deal_id == deal_id, matches.c.sealed
    )
    locked = query.order_by(matches.c.id).limit(AT_ONCE).with_for_update(key_share=True)
    rows = []
    for match_id, secret, stored in conn.execute(locked).all():
        state = orjson.dumps(orjson.loads(stored) | {"secret": secret, "visibility": visibility})
        rows.append({"of_match": match_id, "visibility": visibility, "final_state": state.decode()})
        after_commit(conn, partial(channels.announce_revision, core.bus, match_id))
    if rows:
        conn.execute(_UNSEAL, rows)
        totals.add(conn, [row["of_match"] for row in rows])
    return len(rows) == AT_ONCE
