import asyncio
import json
import secrets
from collections import Counter

import httpx
from websockets.exceptions import ConnectionClosed

from dicehall.api.chaos import Chaos
from dicehall.games.verify import verify
from tests.support.servers import FixedChance
from tests.support.wire import eventually, play_out, quick_move


def known_move(state):
    legal = [e for e in state["legal"] if not e["action"]["type"].startswith("chaos_")]
    return quick_move({"legal": legal})


async def insist(player, method, path, body=None, faults=None):
    faults = Counter() if faults is None else faults
    headers = {"Idempotency-Key": secrets.token_hex()}
    while True:
        try:
            response = await player.request(method, path, body, headers=headers)
        except httpx.TransportError:
            faults["cut"] += 1
            continue
        if response.status_code != 503:
            assert response.is_success, response.text
            return response.json()
        faults["unavailable"] += 1


async def solo_match(player, faults=None):
    body = {"game": "poker_dice", "opponents": []}
    return await insist(player, "POST", "/v1/matches", body, faults)


async def moves_of(player, match):
    events = await player.events(match)
    return [{key: value for key, value in event.items() if key != "at"} for event in events[1:]]


async def test_over_rest_answers_are_lost_and_changed_but_the_match_is_the_same(serve, tmp_path):
    calm = await (await serve(FixedChance())).guest()
    calm_match = (await play_out((await calm.create())["id"], calm))["id"]
    server = await serve(FixedChance(), chaos=True, database=f"sqlite:///{tmp_path}/chaos.db")
    ada, faults = await server.guest(), Counter()
    for _ in range(5):
        state = await solo_match(ada, faults)
        while state["result"] is None:
            move = {"action": known_move(state), "seq": state["seq"]}
            path = f"/v1/matches/{state['id']}/actions"
            state = (await insist(ada, "POST", path, move, faults))["state"]
            faults["field"] += any(name.startswith("chaos_") for name in state)
            faults["legal"] += any("chaos_" in e["action"]["type"] for e in state["legal"])
        assert await moves_of(ada, state["id"]) == await moves_of(calm, calm_match)
    assert set(+faults) == {"cut", "unavailable", "field", "legal"}
    assert len((await insist(ada, "GET", "/v1/me/matches"))["matches"]) == 5


async def test_on_the_socket_moves_are_made_though_their_answers_are_lost(serve):
    server = await serve(chaos=True)
    ada, codes, unknown = await server.guest(), set(), set()
    socket = await ada.socket()
    async with asyncio.timeout(120):
        while codes != {1006, 1012, 1013}:
            state = await solo_match(ada)
            while state["result"] is None:
                match, seq = state["id"], state["seq"]
                try:
                    await socket.ask("act", match=match, action=known_move(state), seq=seq)
                except ConnectionClosed:
                    codes.add(socket.connection.close_code)
                    unknown |= {message["type"] for message in socket.inbox}
                    socket = await ada.socket()
                state = await insist(ada, "GET", f"/v1/matches/{match}")
                assert state["seq"] > seq
            verify(await ada.get(f"/v1/matches/{match}/record"), None, {})
    assert any(kind.startswith("chaos_") for kind in unknown)


async def test_unknown_events_keep_their_place_and_are_the_same_on_every_reading(serve):
    server = await serve(chaos=True)
    ada = await server.guest()

    async def a_disguised_match():
        match = (await solo_match(ada))["id"]
        events = (await insist(ada, "GET", f"/v1/matches/{match}/events"))["events"]
        return events[1]["type"].startswith("chaos_") and (match, events)

    match, events = await eventually(a_disguised_match)
    socket = await ada.socket()
    for other in (events, (await insist(ada, "GET", f"/v1/matches/{match}/events"))["events"]):
        assert [(e["seq"], e["type"]) for e in other] == [(1, "created"), (2, events[1]["type"])]
    assert (await socket.subscribe(match))["state"]["seq"] == 2
    assert [event["type"] for event in await ada.events(match)] == ["created", "started"]


async def test_health_checks_and_records_are_spared(serve):
    server = await serve(chaos=True)
    record = f"/v1/matches/{(await solo_match(await server.guest()))['id']}/record"
    for path in ("/healthz", record):
        answers = {(await server.nobody.request("GET", path)).text for _ in range(100)}
        assert len(answers) == 1
        assert "chaos" not in answers.pop().lower()


class Wire:
    def __init__(self):
        self.carried = []
        self.ended = asyncio.Event()

    def send(self, payload):
        self.carried.append(json.loads(payload))

    def close(self, code, reason):
        self.carried.append({"type": "closed", "code": code})
        self.ended.set()

    def abort(self):
        self.close(1006, "")


async def carried(seed, sockets=20):
    chaos, wires = Chaos(seed), [Wire() for _ in range(sockets)]
    for link in map(chaos.wrap_link, wires):
        for seq in range(1, 101):
            event = {"seq": seq, "type": "rolled"}
            link.send(json.dumps({"type": "update", "match": "m", "events": [event]}).encode())
        link.close(1008, "")
    held_back = sum(not wire.ended.is_set() for wire in wires)
    await asyncio.gather(*(wire.ended.wait() for wire in wires))
    return [wire.carried for wire in wires], held_back


async def test_messages_are_delayed_but_never_skipped_or_reordered():
    wires, held_back = await carried(1)
    assert held_back > 0
    for messages in wires:
        seqs = [m["events"][0]["seq"] for m in messages if m["type"] == "update"]
        assert seqs == list(range(1, len(seqs) + 1))
        assert [m["type"] for m in messages].index("closed") == len(messages) - 1
        assert (len(seqs) == 100) == (messages[-1]["code"] == 1008)


async def test_the_seed_decides_the_faults():
    assert await carried(1) == await carried(1) != await carried(2)
