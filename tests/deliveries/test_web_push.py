"""Pushes, as a push service and a browser get them."""

import asyncio

import pytest
from sqlalchemy import select

from dicehall.deliveries import queue
from dicehall.deliveries.web_push import WebPush
from dicehall.storage.tables.deliveries import deliveries, muted_kinds, receivers
from dicehall.storage.tables.inbox import read_notices
from tests.support.receivers import HANG, Browser, all_sent, vapid_claims, waiting
from tests.support.wire import eventually

SUBSCRIPTIONS = "/v1/me/push/subscriptions"


async def subscribe(player, endpoint):
    browser = Browser()
    await player.put(SUBSCRIPTIONS, {"endpoint": endpoint, "keys": browser.keys})
    return browser


async def invite(server, player, name=None):
    host = await server.guest(name)
    return (await host.create("farkle", [{"kind": "invite", "account_id": player.id}]))["id"]


async def devices(player):
    return (await player.get("/v1/me/push"))["subscriptions"]


@pytest.mark.both_databases
async def test_a_push_is_signed_by_the_hall_and_only_its_browser_can_read_it(server, listen):
    service, ada = await listen(status=201), await server.guest()
    key = (await ada.get("/v1/me/push"))["public_key"]
    browser = await subscribe(ada, service.url)
    match = await invite(server, ada, "Bo")
    posted, (notice,) = await service.next(), (await ada.get("/v1/me/notices"))["notices"]
    words = {"text": "You are invited to a Farkle match with Bo.", "link": f"/m/{match}"}
    assert browser.decrypt(posted) == notice | words | {"title": "Dicehall"}
    claims = vapid_claims(posted, key)
    assert (claims["aud"], claims["sub"]) == (service.url[:-5], "https://127.0.0.1")
    assert 0 < claims["exp"] - server.clock() / 1000 <= 86_400
    assert posted.headers["ttl"] == "86400"


@pytest.mark.both_databases
async def test_nodes_that_make_the_key_at_once_agree_on_one_that_lasts(server):
    made = await asyncio.gather(*(WebPush(server.db).key() for _ in range(3)))
    await server.restart()
    key = (await (await server.guest()).get("/v1/me/push"))["public_key"]
    assert {each.public for each in made} == {key}


async def test_a_switch_stops_one_kind_for_push_alone(server, listen):
    service, hook, ada = await listen(), await listen(), await server.guest()
    browser = await subscribe(ada, service.url)
    await ada.post("/v1/me/webhooks", {"url": hook.url})
    await ada.put("/v1/me/push/kinds/invited", {"on": False})
    kinds = (await ada.get("/v1/me/push"))["kinds"]
    assert [each["kind"] for each in kinds if not each["on"]] == ["invited"]
    await ada.join(await invite(server, ada))
    assert browser.decrypt(await service.next())["kind"] == "match_ready"
    assert (await hook.next()).json["type"] == "invited"
    await ada.put("/v1/me/push/kinds/invited", {"on": True})
    await invite(server, ada)
    assert browser.decrypt(await service.next())["kind"] == "invited"
    assert await ada.refused("PUT", "/v1/me/push/kinds/rain", {"on": True}) == (404, "not_found")


async def test_a_subscription_ends_with_its_login_or_at_its_services_word(server, listen):
    phone, laptop = await server.register("Ada"), await server.log_in("Ada")
    gone, sound = await listen(410), await listen()
    await subscribe(phone, gone.url)
    await subscribe(laptop, sound.url)
    await laptop.delete("/v1/logins/current")
    await invite(server, phone)
    await all_sent(server)
    assert (gone.connections, sound.connections, await devices(phone)) == (1, 0, [])


async def test_a_device_that_keeps_failing_is_dropped_and_its_owner_told(
    server, listen, monkeypatch
):
    monkeypatch.setattr(queue, "RESTS", [0])
    service, ada = await listen(status=503), await server.guest()
    await subscribe(ada, service.url)
    await invite(server, ada)
    await all_sent(server)
    told = (await ada.get("/v1/me/notices"))["notices"][-1]
    assert (told["kind"], service.connections, await devices(ada)) == ("push_switched_off", 2, [])


async def test_subscriptions_are_checked_renewed_and_bounded(server):
    ada, keys = await server.guest(), Browser().keys
    for wrong in ({"auth": "AAAA"}, {"auth": "A"}, {"p256dh": "B" + "A" * 86}):
        body = {"endpoint": "https://push.example/0", "keys": keys | wrong}
        assert await ada.refused("PUT", SUBSCRIPTIONS, body) == (422, "invalid_request")
    body = {"endpoint": "http://127.0.0.2/", "keys": keys}
    assert await ada.refused("PUT", SUBSCRIPTIONS, body) == (422, "invalid_request")
    for number in (*range(11), 5):
        await subscribe(ada, f"https://push.example/{number}")
    kept = [each["endpoint"] for each in await devices(ada)]
    assert kept == [f"https://push.example/{number}" for number in range(1, 11)]


@pytest.mark.both_databases
async def test_all_of_it_is_exported_without_secrets_and_goes_with_the_account(server, listen):
    service, ada = await listen(status=HANG), await server.guest()
    browser = await subscribe(ada, service.url)
    webhook = await ada.post("/v1/me/webhooks", {"url": service.url})
    await ada.put("/v1/me/push/kinds/your_turn", {"on": False})
    await invite(server, ada)
    read = [each["notice_id"] for each in (await ada.get("/v1/me/notices"))["notices"]]
    await ada.post("/v1/me/inbox/read", {"notice_ids": read})
    await eventually(lambda: service.posted.qsize() == 2)

    export, secret = await ada.get("/v1/me/export"), webhook.pop("secret")
    assert (export["webhooks"], export["push_subscriptions"]) == ([webhook], await devices(ada))
    assert (export["muted_notices"], export["read_notices"]) == (["your_turn"], read)
    assert secret not in str(export)
    assert browser.keys["auth"] not in str(export)

    assert await waiting(server) == 2
    await ada.post("/v1/me/deletion")
    for table in (receivers, deliveries, muted_kinds):
        assert await server.db.read(lambda c, table=table: c.execute(select(table)).all()) == []
    assert await server.db.read(lambda conn: conn.execute(select(read_notices)).all()) == []
