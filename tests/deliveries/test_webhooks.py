"""What is posted, to whom, and what happens when it fails."""

import re

import pytest
from sqlalchemy import update
from standardwebhooks import Webhook, WebhookVerificationError

from dicehall.deliveries import queue
from dicehall.deliveries.webhook_bodies import harmless
from dicehall.storage.tables.accounts import accounts
from tests.support.online import ban
from tests.support.receivers import HANG, LOOPBACK, all_sent, waiting
from tests.support.wire import RESIGN, eventually, start_match

MINE = "/v1/me/webhooks"
CUP = {"name": "Cup <!here>", "game": "farkle", "format": "swiss", "online": False, "rounds": 1}


async def hooked(server, receiver, **fields):
    player = await server.guest()
    return player, await player.post(MINE, {"url": receiver.url, **fields})


async def notify(server, player, times=1):
    def send(conn):
        for _ in range(times):
            server.hall.notices.send(conn, [player.id], "queue_dropped")

    await server.db.write(send)


async def shown_once(player, path=MINE, **wanted):
    async def check():
        (webhook,) = (await player.get(path))["webhooks"]
        return wanted.items() <= webhook.items() and webhook

    return await eventually(check)


async def notices(player):
    return (await player.get("/v1/me/notices"))["notices"]


async def appoint(server, player, moderator=True):
    change = update(accounts).where(accounts.c.id == player.id).values(moderator=moderator)
    await server.db.write(lambda conn: conn.execute(change).close())


@pytest.mark.both_databases
async def test_a_notice_is_posted_and_the_standards_library_verifies_it(server, listen):
    receiver = await listen()
    (ada, webhook), bo = await hooked(server, receiver), await server.guest()
    await bo.create("farkle", [{"kind": "invite", "account_id": ada.id}])
    posted, (notice,) = await receiver.next(), await notices(ada)
    verify = Webhook(webhook["secret"]).verify
    sent = {"type": "invited", "timestamp": notice["at"], "data": notice}
    assert verify(posted.body, posted.headers) == sent
    with pytest.raises(WebhookVerificationError):
        verify(posted.body.replace(b"invited", b"ignored"), posted.headers)
    assert "secret" not in await shown_once(ada)


async def test_a_change_that_is_rolled_back_sends_nothing(server, listen):
    ada, _ = await hooked(server, await listen(status=HANG))

    def fail(conn, stored):
        raise RuntimeError

    server.hall.notices.in_transaction.append(fail)
    with pytest.raises(RuntimeError):
        await notify(server, ada)
    assert await waiting(server) == 0


@pytest.mark.both_databases
async def test_a_failing_receiver_is_tried_less_and_less_then_switched_off(server, listen):
    receiver = await listen(status=500)
    ada, webhook = await hooked(server, receiver)
    await notify(server, ada)
    ids = {(await receiver.next()).headers["webhook-id"]}
    for failures, rest in enumerate(queue.RESTS, 1):
        await shown_once(ada, failures=failures, enabled=True)
        now = server.clock()
        assert await server.db.read(lambda c, at=now + rest // 2: queue.due(c, at, 9)) == []
        await server.pass_time(rest / 1000)
        ids.add((await receiver.next()).headers["webhook-id"])
    assert len(ids) == 1
    await shown_once(ada, enabled=False, last_error="It answered with the status 500.")
    told = (await notices(ada))[-1]
    assert (told["kind"], told["webhook"]) == ("webhook_switched_off", webhook["id"])
    assert await waiting(server) == 0

    receiver.status = 200
    await ada.post(f"{MINE}/{webhook['id']}/test")
    assert (await receiver.next()).json["type"] == "test"
    await shown_once(ada, enabled=True, failures=0, last_error=None)


async def test_a_clock_that_is_set_back_strands_no_delivery(server, listen):
    ada, webhook = await hooked(server, await listen(500))
    await notify(server, ada)
    await shown_once(ada, failures=1)
    last_week = server.clock() - 7 * 86_400_000
    due = await server.db.read(lambda conn: queue.due(conn, last_week, 9))
    assert [row.id for row in due] == [webhook["id"]]


async def test_a_receiver_that_is_gone_is_switched_off_at_once(server, listen):
    ada, _ = await hooked(server, await listen(410))
    await notify(server, ada, 3)
    await shown_once(ada, enabled=False, failures=1)
    assert await waiting(server) == 0


async def test_a_delivery_that_is_refused_goes_behind_the_others(server, listen):
    receiver = await listen(400)
    ada, _ = await hooked(server, receiver)
    await notify(server, ada, 3)
    await shown_once(ada, failures=1)
    await server.pass_time(5)
    got = [(await receiver.next()).json["data"] for _ in range(4)]
    first, second, third = await notices(ada)
    assert got == [first, second, third, first]


async def test_receivers_that_hang_delay_nobody_else(server, listen):
    hanging, sound = await listen(status=HANG), await listen()
    server.hall.deliveries.poster.seconds = 600
    for _ in range(5):
        ada, _ = await hooked(server, sound)
        for _ in range(4):
            await ada.post(MINE, {"url": hanging.url})
        await notify(server, ada, 3)
    for _ in range(15):
        await sound.next()
    await eventually(lambda: hanging.posted.qsize() == 20)
    await server.settle()
    assert hanging.connections == 20


async def test_an_attempt_has_a_time_limit_and_a_backlog_has_a_bound(server, listen):
    server.hall.deliveries.poster.seconds = 0.05
    ada, _ = await hooked(server, await listen(status=HANG))
    await notify(server, ada, queue.MAX_WAITING - 1)
    await shown_once(ada, last_error="It did not answer within 0.05 seconds.")
    await notify(server, ada, 5)
    assert await waiting(server) == queue.MAX_WAITING


async def test_another_node_takes_over_from_one_that_stops_in_mid_attempt(
    serve, postgres_url, redis, listen
):
    settings = {"database": postgres_url, "bus": redis.url, "webhook_networks": LOOPBACK}
    first, receiver = await serve(**settings), await listen(HANG)
    ada, _ = await hooked(first, receiver)
    await notify(first, ada)
    unanswered = await receiver.next()
    second = await serve(**settings)
    await second.settle()
    await first.stop()
    assert receiver.connections == 1
    await second.pass_time(queue.LEASE / 1000)
    again = await receiver.next()
    assert again.headers["webhook-id"] == unanswered.headers["webhook-id"]
    assert again.body == unanswered.body
    await all_sent(second)


async def test_there_are_limits_and_a_webhook_is_its_owners_alone(server):
    ada, bo = await server.guest(), await server.guest()
    body = {"url": "https://bot.example/hook"}
    made = [await ada.post(MINE, body) for _ in range(5)]
    assert await ada.refused("POST", MINE, body) == (409, "conflict")
    one = f"{MINE}/{made[0]['id']}"
    assert await bo.refused("DELETE", one) == (404, "not_found")
    assert await bo.refused("POST", f"{one}/test") == (404, "not_found")
    await ada.delete(one)
    await ada.post(MINE, body)


@pytest.mark.parametrize(
    "name",
    [
        "@everyone",
        "<@123> <#4> <!channel> &lt;",
        "**a** __b__ ~~c~~ `d` ||e|| \\",
        "[x](https://x.example) x.example/y :smile:",
        "# big",
        "> quote",
    ],
)
def test_a_name_can_mention_format_and_link_nothing(name):
    assert re.fullmatch(r"“[^@#&<>*_~`|\\\[\]:/.]+”", harmless(name))
    assert len(harmless(name)) == len(name) + 2


def test_an_ordinary_name_is_left_as_it_is():
    assert harmless("Zoë O'Neil-Day Jr.") == "“Zoë O'Neil-Day Jr.”"


async def test_the_text_form_is_a_sentence_that_discord_and_slack_accept(server, listen):
    receiver = await listen()
    (ada, _), bo = await hooked(server, receiver, format="text"), await server.guest("@everyone")
    match = (await bo.create("farkle", [{"kind": "invite", "account_id": ada.id}]))["id"]
    body = (await receiver.next()).json
    line = f"You are invited to a Farkle match with “＠everyone”. {server.url}/m/{match}"
    assert (body["content"], body["allowed_mentions"]) == (line, {"parse": []})
    assert (body["text"], body["mrkdwn"]) == (line, False)


@pytest.mark.both_databases
async def test_a_tournaments_webhooks_follow_it_from_start_to_finish(server, listen):
    data, chat, ada = await listen(), await listen(), await server.register("Ada")
    made = await ada.post("/v1/tournaments", CUP)
    cup = f"/v1/tournaments/{made['id']}"
    await ada.post(f"{cup}/webhooks", {"url": data.url})
    await ada.post(f"{cup}/webhooks", {"url": chat.url, "format": "text"})
    cy, _ = [await ada.post(f"{cup}/entries", {"name": name}) for name in ("*Cy*", "Di")]
    await ada.post(f"{cup}/start")
    (pairing,) = (await ada.get(f"{cup}/pairings"))["pairings"]
    await ada.put(f"{cup}/pairings/{pairing['id']}/result", {"winners": [cy["id"]]})

    posts = [(await data.next()).json for _ in range(4)]
    kinds = ["tournament_started", "round_started", "pairing_decided", "tournament_finished"]
    assert [post["type"] for post in posts] == kinds
    assert posts[2]["data"]["pairing"] == (await ada.get(f"{cup}/pairings"))["pairings"][0]
    assert posts[3]["data"]["leaders"][0] == {"rank": 1, "entry_id": cy["id"], "name": "*Cy*"}
    lines = [(await chat.next()).json["text"].rpartition(" ") for _ in range(4)]
    assert {line[2] for line in lines} == {f"{server.url}/t/{made['id']}"}
    assert [line[0] for line in lines] == [
        "“Cup ＜!here＞” has started.",
        "Round 1 of “Cup ＜!here＞” has begun.",
        "“Cup ＜!here＞”, round 1: “＊Cy＊” beat “Di”.",
        "“Cup ＜!here＞” has finished. Place 1: “＊Cy＊”. Place 2: “Di”.",
    ]
    await all_sent(server)
    assert data.posted.empty()


async def test_a_webhook_stops_when_its_owner_loses_the_right_to_it(server, listen):
    receiver, ada, bo = await listen(), await server.register("Ada"), await server.register("Bo")
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', CUP))['id']}"
    await ada.put(f"{cup}/organisers/{bo.id}")
    await bo.post(f"{cup}/webhooks", {"url": receiver.url})
    await ada.delete(f"{cup}/organisers/{bo.id}")
    await ada.post(f"{cup}/cancel")
    off = await shown_once(ada, f"{cup}/webhooks", enabled=False)
    assert "no longer an organiser" in off["last_error"]

    await bo.post(MINE, {"url": receiver.url})
    await ban(server, bo)
    await notify(server, bo)
    await all_sent(server)
    assert receiver.connections == 0


async def test_the_halls_webhooks_get_public_results_while_their_owner_moderates(server, listen):
    data, chat = await listen(), await listen()
    ada, bo = await server.register("Ada"), await server.guest("_Bo_")
    await appoint(server, ada)
    await ada.post("/v1/webhooks", {"url": data.url})
    spoken = await ada.post("/v1/webhooks", {"url": chat.url, "format": "text"})
    for visibility in ("unlisted", "public"):
        match = await start_match([ada, bo], "farkle", visibility=visibility)
        await bo.act(match, RESIGN)
    posted = (await data.next()).json
    assert (posted["type"], [posted["data"]]) == (
        "result",
        (await bo.get("/v1/results"))["results"],
    )
    line = f"Farkle: “Ada” (0) beat “＿Bo＿” (0). {server.url}/m/{match}"
    assert (await chat.next()).json["content"] == line
    await all_sent(server)

    await ada.delete(f"/v1/webhooks/{spoken['id']}")
    await appoint(server, ada, False)
    await bo.act(await start_match([ada, bo], visibility="public"), RESIGN)
    await all_sent(server)
    assert data.connections == 1
    assert (await notices(ada))[-1]["kind"] == "webhook_switched_off"
