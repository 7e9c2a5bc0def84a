import asyncio

from sqlalchemy import select

from dicehall.storage.tables import all_tables
from tests.support.wire import PASSWORD, RESIGN, ROLL, Player


async def everything_stored(server):
    tables = all_tables().sorted_tables
    return await server.db.read(lambda conn: repr([conn.execute(select(t)).all() for t in tables]))


async def test_a_guest_who_registers_keeps_everything(server):
    match, guest, bo = await server.table()
    socket = await bo.socket()
    await socket.subscribe(match)
    login = await guest.post("/v1/accounts", {"name": "Ada", "password": PASSWORD})
    assert (login["account"]["id"], login["account"]["guest"]) == (guest.id, False)
    renamed = await socket.next("update")
    assert (renamed["events"], renamed["state"]["seats"][0]["name"]) == ([], "Ada")
    ada = await server.log_in("ADA")
    assert [state["id"] for state in (await ada.get("/v1/me/matches"))["matches"]] == [match]
    again = {"name": "Other", "password": PASSWORD}
    assert await ada.refused("POST", "/v1/accounts", again) == (409, "conflict")


async def test_names_that_differ_only_in_case_or_form_are_taken(server):
    await server.register("Zoë Straße")
    other = await server.guest("李小龍")
    for name in ("ZOË STRASSE", "Zoe\u0308 Straße", "Ｚｏë straße", " Zoë  Stra\u200dße "):
        taken = (409, "name_taken")
        assert await server.nobody.refused("POST", "/v1/guests", {"name": name}) == taken
        assert await other.refused("PATCH", "/v1/me", {"name": name}) == taken
        assert (
            await other.refused("POST", "/v1/accounts", {"name": name, "password": PASSWORD})
            == taken
        )
    assert await other.get("/v1/me") == other.account


async def test_names_may_be_in_any_script_but_hold_no_control_characters(server):
    for name in ("علی\u200cرضا", "श्रीकांत", "<b>x</b>", "🎲 Ada"):
        assert (await server.guest(name)).account["name"] == name
    for name in ("", "  ", "a\nb", "a\x1b[31m", "\u202eadA", "\u3164", "\u200d", "x" * 41):
        refused = await server.nobody.refused("POST", "/v1/guests", {"name": name})
        assert refused == (422, "invalid_request"), name


async def test_of_several_who_want_one_name_at_once_one_gets_it(server):
    body = {"name": "Ada", "password": PASSWORD}
    asks = [server.nobody.request("POST", "/v1/accounts", body) for _ in range(4)]
    assert sorted(a.status_code for a in await asyncio.gather(*asks)) == [201, 409, 409, 409]


async def test_a_wrong_login_is_401_whatever_was_wrong(server):
    await server.register("Ada")
    await server.guest("Bo")
    for name, password in [("Ada", "wrong"), ("Nobody", PASSWORD), ("Bo", ""), ("Ada", "\0")]:
        body = {"name": name, "password": password}
        assert await server.nobody.refused("POST", "/v1/logins", body) == (401, "unauthenticated")


async def test_changing_the_password_ends_the_other_logins(server):
    ada = await server.register("Ada")
    elsewhere, program = await server.log_in("Ada"), await ada.with_scopes("read")
    mine, theirs = await ada.socket(), await elsewhere.socket()
    change = {"old_password": "wrong", "password": "a new password"}
    assert await ada.refused("PUT", "/v1/me/password", change) == (403, "forbidden")
    await ada.put("/v1/me/password", change | {"old_password": PASSWORD})
    assert await theirs.close_code() == 1008
    assert await elsewhere.refused("GET", "/v1/me") == (401, "unauthenticated")
    assert (await mine.ask("ping"))["type"] == "pong"
    assert await program.get("/v1/me") == (await server.log_in("Ada", "a new password")).account


async def test_logging_out_or_expiry_ends_a_login_and_its_sockets(serve):
    server = await serve(login_seconds=3600, hello_seconds=3, ping_seconds=0.2)
    ada, guest = await server.register("Ada"), await server.guest()
    other = await server.log_in("Ada")
    sockets = [await ada.socket(), await other.socket()]
    await ada.delete("/v1/logins/current")
    assert await sockets[0].close_code() == 1008
    assert await ada.refused("GET", "/v1/me") == (401, "unauthenticated")
    assert await other.get("/v1/me") == other.account
    await server.pass_time(3601)
    assert await other.refused("GET", "/v1/me") == (401, "unauthenticated")
    assert await sockets[1].close_code() == 1008
    assert await guest.get("/v1/me") == guest.account


async def test_api_tokens_are_scoped_listed_and_revocable(server):
    match, ada, bo = await server.table()
    reader, player = await ada.with_scopes("read"), await ada.with_scopes("play")
    assert await reader.act_refused(match, ROLL) == (403, "forbidden")
    await player.act(match, ROLL, 3)
    assert await reader.act_refused(match, ROLL, 3) == (403, "forbidden")
    wider = {"name": "more", "scopes": ["organise"]}
    assert await player.refused("POST", "/v1/me/tokens", wider) == (403, "forbidden")
    listed = (await ada.get("/v1/me/tokens"))["tokens"]
    assert [(t["scopes"], "token" in t) for t in listed] == [(["read"], False), (["play"], False)]

    socket = await player.socket()
    assert await bo.refused("DELETE", f"/v1/me/tokens/{listed[1]['id']}") == (404, "not_found")
    await ada.delete(f"/v1/me/tokens/{listed[1]['id']}")
    assert await socket.close_code() == 1008
    assert await player.act_refused(match, RESIGN) == (401, "unauthenticated")


async def test_a_retried_request_gets_the_same_token_though_none_is_stored(server):
    guest, key = await server.guest(), {"Idempotency-Key": "once"}
    secrets = [guest.token, PASSWORD]
    for path, body in [
        ("/v1/accounts", {"name": "Ada", "password": PASSWORD}),
        ("/v1/me/tokens", {"name": "bot", "scopes": ["play"]}),
    ]:
        first, second = await asyncio.gather(*(guest.post(path, body, headers=key) for _ in "12"))
        assert first == second == await guest.post(path, body, headers=key)
        assert (await Player(server, first["token"]).get("/v1/me"))["name"] == "Ada"
        secrets.append(first["token"])
    stored = await everything_stored(server)
    assert "$argon2id$" in stored
    assert [secret for secret in secrets if secret.removeprefix("dh_") in stored] == []


async def test_without_a_token_the_key_is_ignored(server):
    key = {"Idempotency-Key": "once"}
    first, second = [await server.nobody.post("/v1/guests", headers=key) for _ in "12"]
    assert first["account"]["id"] != second["account"]["id"]


async def test_a_bot_account_is_shown_as_one_for_good(server):
    match, ada, bo = await server.table()
    assert (await ada.patch("/v1/me", {"bot": True}))["bot"]
    assert [seat.get("bot") for seat in (await bo.state(match))["seats"]] == [True, None]
    assert await ada.refused("PATCH", "/v1/me", {"bot": False}) == (409, "conflict")
