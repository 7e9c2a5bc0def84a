"""Every route and socket message is tried on open deals, by every kind of onlooker."""

import json
import re
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from dicehall.api.routes import all_operations
from dicehall.storage.tables.accounts import accounts
from tests.support.conformance import MESSAGE_TYPES
from tests.support.deals import FARKLE, SECRET, dealt, new_deal, own_match, play, start
from tests.support.receivers import LOOPBACK, all_sent, listen  # noqa: F401
from tests.support.servers import FixedChance
from tests.support.tournaments import Cup
from tests.support.wire import RESIGN, ROLL, play_out

FIRST_ROLLS = [json.dumps(dealt(turn, 0, 6), separators=(",", ":")) for turn in range(3)]
# These would close a deal, or take away the caller or the rights that the walk is testing.
ENDS_THE_SCENE = re.compile(r"close_deal|cancel_tournament|delete_me|log_out")
BODIES = {"act": {"action": ROLL, "seq": 2}, "chat": {"text": "Hello"}}


@pytest.fixture
async def scene(serve, listen):  # noqa: F811
    """Ada has finished her attempts and Bo is in his, at a challenge and in a tournament."""
    server = await serve(FixedChance(SECRET), no_rate_limits=True, webhook_networks=LOOPBACK)
    cup = await Cup.online(
        server, "duplicate", ["Ada", "Bo", "Cy"], options=FARKLE["options"], visibility="public"
    )
    ada, bo, cy = cup.players.values()
    moderator = update(accounts).where(accounts.c.id == cup.organiser.id).values(moderator=True)
    await server.db.write(lambda conn: conn.execute(moderator).close())
    receiver = await listen()
    for player, owner in (
        (ada, "/v1/me"),
        (cup.organiser, cup.path),
        (cup.organiser, "/v1"),
    ):
        await player.post(f"{owner}/webhooks", {"url": receiver.url})
    onlookers = [server.nobody, cup.organiser, cy]
    sockets = [await each.socket() for each in onlookers[1:]]
    for socket in sockets:
        for topic in ("lobby", "results", f"tournament:{cup.id}"):
            await socket.ask("watch", topic=topic)
    deal = await new_deal(cup.organiser)
    finished = [(await play(ada, deal))["id"], await own_match(cup, "Ada", 1)]
    await play_out(finished[1], ada)
    playing = [await start(bo, deal), await own_match(cup, "Bo", 1)]
    for match in playing:
        await bo.act(match, ROLL)
    await server.settle()
    deals = [(await ada.state(match))["deal"] for match in finished]
    pairing = (await cup.pairing("Ada"))["id"]
    return SimpleNamespace(**locals(), matches=finished + playing)


def subjects(scene, path):
    by_prefix = {
        "/v1/matches/": scene.matches,
        "/v1/deals/": scene.deals,
        "/v1/tournaments/": [scene.cup.id],
    }
    own = (ids for prefix, ids in by_prefix.items() if path.startswith(prefix))
    return next(own, [scene.ada.id, scene.finished[0]] if "{id}" in path else [None])


async def walk(scene, caller, methods):
    """What the caller is answered, by operation."""
    named = {"game": "farkle", "entry": scene.cup.ids["Ada"], "pairing": scene.pairing}
    named |= dict.fromkeys(("account", "account_id"), scene.ada.id) | {"other_id": scene.bo.id}
    query = {"first": scene.finished[0], "second": scene.playing[0], "match": scene.finished[0]}
    answers = {}
    for operation in all_operations():
        name, method = operation.handler.__name__, operation.method
        if method not in methods or ENDS_THE_SCENE.search(name):
            continue
        fields = operation.query.model_fields if operation.query else ()
        params = {key: value for key, value in query.items() if key in fields}
        for subject in subjects(scene, operation.path):
            ids = {**named, "id": subject}
            path = re.sub(r"{(\w+)}", lambda key, ids=ids: ids.get(key[1], "1"), operation.path)
            body = None if method in ("GET", "DELETE") else BODIES.get(name, {})
            response = await caller.request(method, path, body, params=params)
            assert response.status_code not in (429, 500), name
            answers[name] = answers.get(name, "") + response.text
    return answers


async def send_every_message(scene, socket):
    for kind in MESSAGE_TYPES:
        for match in scene.matches:
            fields = {"after": 0} if kind == "subscribe" else BODIES.get(kind, {})
            socket.inbox.append(await socket.ask(kind, match=match, **fields))
    return {"the socket": json.dumps(socket.inbox, separators=(",", ":"))}


def showing(answers, *texts):
    return {name for name, answer in answers.items() if any(text in answer for text in texts)}


async def test_nothing_shows_an_open_deals_secret_and_only_its_player_sees_the_dice(scene):
    for caller in scene.onlookers:
        assert showing(await walk(scene, caller, {"GET"}), SECRET.hex(), *FIRST_ROLLS) == set()
    for socket in scene.sockets:
        assert showing(await send_every_message(scene, socket), SECRET.hex(), *FIRST_ROLLS) == set()

    await all_sent(scene.server)
    posted = scene.receiver.posted
    webhooks = {
        "webhooks": b"".join(posted.get_nowait().body for _ in range(posted.qsize())).decode()
    }
    assert showing(webhooks, "pairing_decided")
    assert not showing(webhooks, SECRET.hex(), *FIRST_ROLLS)
    assert (await scene.cy.get("/v1/results"))["results"] == []

    own = await walk(scene, scene.ada, {"GET"})
    own |= await send_every_message(scene, await scene.ada.socket())
    assert showing(own, SECRET.hex()) == set()
    assert showing(own, *FIRST_ROLLS) >= {"get_record", "list_events", "export_me", "the socket"}

    # Ada's analysis is cached by now, and the organiser's writes may change the tournament.
    stranger, writes = await scene.server.guest(), {"POST", "PUT", "PATCH", "DELETE"}
    for caller, methods in ((stranger, {"GET", *writes}), (scene.cup.organiser, writes)):
        assert showing(await walk(scene, caller, methods), SECRET.hex(), *FIRST_ROLLS) == set()


async def test_the_same_walk_finds_the_secret_and_the_dice_once_the_deals_have_closed(scene):
    await scene.cup.organiser.post(f"{scene.deal}/close")
    await scene.bo.act(scene.playing[1], RESIGN)
    await scene.cup.post("cancel")
    await scene.server.settle()
    answers = await walk(scene, scene.cy, {"GET"})
    answers |= await send_every_message(scene, scene.sockets[1])
    assert showing(answers, SECRET.hex()) >= {"get_deal", "get_match", "get_record", "the socket"}
    assert showing(answers, *FIRST_ROLLS) >= {"list_events", "compare_attempts", "the socket"}


async def test_an_attempt_counts_on_a_profile_only_once_its_deal_has_closed(server):
    ada = await server.register("Ada")
    profile = f"/v1/accounts/{ada.id}"
    before = await server.nobody.get(profile)
    deal = await new_deal(ada)
    await play(ada, deal)
    await server.settle()
    assert await server.nobody.get(profile) == before
    await ada.post(f"{deal}/close")
    assert (await server.nobody.get(profile))["stats"]["farkle"]["played"] == 1


async def test_a_hall_for_members_only_shows_outsiders_nothing_of_a_closed_deal(serve):
    server = await serve(members_only=True)
    ada = await server.register("Ada")
    deal = await new_deal(ada)
    match = (await play(ada, deal))["id"]
    await ada.post(f"{deal}/close")
    compared = f"{deal}/comparison?first={match}&second={match}"
    for path in (deal, f"{deal}/results", compared, "/v1/deals/daily", f"/v1/matches/{match}"):
        assert (await ada.request("GET", path)).status_code == 200
        assert await server.nobody.refused("GET", path) == (401, "unauthenticated")
