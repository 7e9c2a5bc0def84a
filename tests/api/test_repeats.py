"""A request that is sent again with its `Idempotency-Key`."""

import json

from sqlalchemy import MetaData, insert, select

from dicehall.settings import Settings
from dicehall.storage import open_database, schema
from dicehall.storage.tables.accounts import receipts
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN

KEY = {"Idempotency-Key": "once"}
ANN = {"name": "Ann"}


async def test_a_repeat_needs_the_scope_that_the_first_request_needed(server):
    cup = await Cup.new(server)
    path = f"{cup.path}/entries"
    first = await cup.organiser.post(path, ANN, headers=KEY)
    for scope in ("read", "play"):
        token = await cup.organiser.with_scopes(scope)
        assert await token.refused("POST", path, ANN, headers=KEY) == (403, "forbidden")
    assert await (await cup.organiser.with_scopes("organise")).post(path, ANN, headers=KEY) == first

    player = await server.guest()
    entered = await player.post(path, headers=KEY)
    assert await (await player.with_scopes("play")).post(path, headers=KEY) == entered
    reader = await player.with_scopes("read")
    assert await reader.refused("POST", path, headers=KEY) == (403, "forbidden")


async def test_a_former_organiser_cannot_have_the_links_again(server):
    cup, helper = await Cup.new(server), await server.guest()
    await cup.add("Ann")
    await cup.organiser.put(f"{cup.path}/organisers/{helper.id}")
    await helper.post(f"{cup.path}/claim-links", headers=KEY)
    await cup.organiser.delete(f"{cup.path}/organisers/{helper.id}")
    assert (await helper.refused("POST", f"{cup.path}/claim-links", headers=KEY))[0] == 403


async def test_a_repeat_about_a_private_match_needs_the_right_to_see_it(server):
    cup, phone = await Cup.new(server, visibility="private"), await server.guest()
    await cup.add("Ann", "Bo")
    await cup.post("start")
    await phone.post("/v1/claims", {"code": cup.codes["Ann"]})
    path = f"/v1/matches/{(await cup.pairing('Ann'))['matches'][0]}/chat"
    await phone.post(path, {"text": "Hello"}, headers=KEY)
    await cup.organiser.post(f"{cup.entry('Ann')}/claim-link")
    await server.settle()
    assert (await phone.refused("POST", path, {"text": "Hello"}, headers=KEY))[0] == 404


async def test_a_key_with_another_body_is_refused_but_not_with_another_layout(server):
    ada, body = await server.guest(), {"game": "farkle", "opponents": []}
    first = await ada.post("/v1/matches", body, headers=KEY)
    other = await ada.request("POST", "/v1/matches", {**body, "game": "poker_dice"}, headers=KEY)
    assert (other.status_code, "another body" in other.json()["detail"]) == (422, True)
    await ada.act(first["id"], RESIGN)
    spaced = json.dumps(dict(reversed(body.items())), indent=2)
    assert (await ada.request("POST", "/v1/matches", content=spaced, headers=KEY)).json() == first


async def test_claim_codes_are_given_again_but_never_stored_in_clear(server):
    cup = await Cup.new(server)
    upload = {"content": b"name\nAnn\nBo\n", "headers": KEY}
    path = f"{cup.path}/entries/import"
    first, again = [(await cup.organiser.request("POST", path, **upload)).json() for _ in range(2)]
    codes = [entry["claim_code"] for entry in first["entries"]]
    assert (again, len(set(codes))) == (first, 2)
    stored = str(await server.db.read(lambda conn: conn.execute(select(receipts)).all()))
    assert "Ann" in stored
    assert [code for code in codes if code in stored] == []
    upload["content"] = b"name\nCy\n"
    assert (await cup.organiser.request("POST", path, **upload)).status_code == 422


async def test_an_upgrade_erases_the_claim_codes_in_older_receipts(tmp_path):
    code = "0123456789abcdef" * 2
    entry = {"name": "Ann", "claim_code": code, "claim_url": f"http://hall/claim#{code}"}

    def store(conn):
        schema.upgrade(conn, "0003")
        old = MetaData()
        old.reflect(conn)
        flags = {"guest": False, "bot": False, "banned": False}
        conn.execute(insert(old.tables["accounts"]), {"id": "a", "created_at": 0, **flags})
        answer = json.dumps({"entries": [entry] * 200}, separators=(",", ":"))
        row = {"account_id": "a", "key_hash": "k", "nonce": "n", "answer": answer, "created_at": 0}
        conn.execute(insert(old.tables["receipts"]), row)

    db = open_database(Settings(database=f"sqlite:///{tmp_path}/old.db"))
    await db.write(store)
    await db.migrate()
    row = await db.read(lambda conn: conn.execute(select(receipts)).one())
    await db.close()
    erased = {**entry, "claim_code": None, "claim_url": None}
    assert (json.loads(row.answer), row.scopes) == ({"entries": [erased] * 200}, "organise")
    assert code.encode() not in (tmp_path / "old.db").read_bytes()
