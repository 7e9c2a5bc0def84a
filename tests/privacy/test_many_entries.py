import pytest
from sqlalchemy import insert, select

from dicehall.storage.tables.accounts import receipts
from dicehall.storage.tables.tournaments import entries, tournaments
from tests.support.online import count
from tests.support.tournaments import Cup


@pytest.mark.parametrize("backend", ["sqlite", pytest.param("postgres", marks=pytest.mark.soak)])
async def test_an_account_with_a_thousand_entries_can_be_deleted(server):
    cup, zed = await Cup.new(server), await server.guest("Zed")
    await cup.organiser.post(
        f"{cup.path}/entries", {"name": "Zed"}, headers={"Idempotency-Key": "k"}
    )
    link = (await cup.post("claim-links"))["entries"][0]
    await zed.post("/v1/claims", {"code": link["claim_code"]})

    def enter_many(conn):
        tournament = {**conn.execute(select(tournaments)).one()._asdict(), "status": "cancelled"}
        entry = conn.execute(select(entries)).one()._asdict()
        ids = [f"t{n}" for n in range(1000)]
        conn.execute(insert(tournaments), [{**tournament, "id": t, "due_at": None} for t in ids])
        conn.execute(
            insert(entries),
            [{**entry, "id": f"e{t}", "tournament_id": t, "claim_hash": None} for t in ids],
        )

    await server.db.write(enter_many)
    assert await count(server, receipts, receipts.c.answer.contains("Zed")) == 1
    await zed.post("/v1/me/deletion")
    assert await count(server, entries, entries.c.name == "Zed") == 0
    assert await count(server, receipts, receipts.c.answer.contains("Zed")) == 0
