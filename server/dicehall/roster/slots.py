"""An account's slots. A slot without a row holds its starter game."""

from typing import NamedTuple

import orjson
from sqlalchemy import Connection, delete, select

from dicehall.games.base import Json
from dicehall.roster.recording import SLOTS, Turns, total
from dicehall.roster.starters import starter_games
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import recordings


class Slot(NamedTuple):
    slot: int
    source: str
    turns: Turns

    def summary(self) -> Json:
        return {"slot": self.slot, "total": total(self.turns), "source": self.source}

    def wire(self) -> Json:
        return {**self.summary(), "turns": self.turns}


def all_slots(conn: Connection, account_id: str) -> list[Slot]:
    rows = conn.execute(select(recordings).where(recordings.c.account_id == account_id))
    own = {row.slot: Slot(row.slot, "own", orjson.loads(row.turns)) for row in rows}
    return [own.get(slot) or Slot(slot, "starter", starter_games()[slot]) for slot in range(SLOTS)]


def read_slot(conn: Connection, account_id: str, slot: int) -> Slot:
    return all_slots(conn, account_id)[slot]


def overwrite(conn: Connection, account_id: str, slot: int, turns: Turns) -> None:
    text = orjson.dumps(turns).decode()
    conn.execute(
        upsert(conn, recordings)
        .values(account_id=account_id, slot=slot, turns=text)
        .on_conflict_do_update(index_elements=["account_id", "slot"], set_={"turns": text})
    )


def reset(conn: Connection, account_id: str, slot: int) -> None:
    mine = recordings.c.account_id == account_id
    conn.execute(delete(recordings).where(mine, recordings.c.slot == slot))
