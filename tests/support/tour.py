"""One successful use of every route and every socket message, on a server in this process.

The specifications' examples are noted down from it, and a release's database begins with it.
"""

import json
from contextlib import contextmanager
from typing import NamedTuple

from tests.support.wire import (
    OPEN,
    PASSWORD,
    RESIGN,
    ROLL,
    WITNESSES,
    Player,
    eventually,
    play_out,
)


class Tour(NamedTuple):
    ada: Player
    bo: Player
    finished: str
    sent: list[dict]
    """What was sent on the socket."""


@contextmanager
def watching():
    """Gather every answer and push."""
    seen = []
    WITNESSES.append(seen.append)
    try:
        yield seen
    finally:
        WITNESSES.remove(seen.append)


async def take_tour(server):
    await server.register("Ada")
    ada, bo = await server.log_in("Ada"), await server.register("Bo")
    sent = []
    finished = await _a_rated_match(server, ada, bo, sent)
    await _finding_games(ada, bo, finished)
    await _records(ada, bo)
    await _accounts(server, ada)
    await _games(server.nobody)
    await _a_tournament(server, ada, bo, sent)
    for path in ("/v1/server", "/healthz", "/livez", "/metrics", "/docs"):
        assert (await server.nobody.request("GET", path)).is_success
    await server.nobody.get("/v1/openapi.json")
    await server.nobody.get("/v1/asyncapi.json")
    return Tour(ada, bo, finished, sent)


async def _socket(server, player, sent):
    socket = await server.connect()

    async def ask(type, **fields):
        sent.append({"type": type, "id": len(sent) + 1, **fields})
        await socket.connection.send(json.dumps(sent[-1]))
        return await socket.next(id=len(sent))

    await ask("hello", token=player.token)
    return socket, ask


async def _a_rated_match(server, ada, bo, sent):
    socket, ask = await _socket(server, ada, sent)
    await ask("watch", topic="lobby")
    fields = {"visibility": "public", "rated": True, "clock": {"turn_seconds": 600}}
    match = (await ada.create("poker_dice", [OPEN], first_seat=0, **fields))["id"]
    await socket.next("lobby")
    await ask("unwatch", topic="lobby")
    await bo.get("/v1/lobby")
    await bo.join(match)
    await socket.next("notice")
    rolled = await ada.act(match, {**ROLL, "salt": "Zk3-q9TfX0a"}, 3)
    await bo.state(match)
    await ask("subscribe", match=match, after=3)
    await socket.next("presence")
    await ask("act", match=match, action={**ROLL, "hold": [0, 3]}, seq=rolled["state"]["seq"])
    await ask("act", match=match, action={**ROLL, "hold": [1]}, seq=3)
    await ask("chat", match=match, text="Good luck")
    await bo.post(f"/v1/matches/{match}/chat", {"text": "You too 🎲"})
    await ask("ping")
    await bo.get(f"/v1/matches/{match}/presence")
    await ask("unsubscribe", match=match)
    await socket.close()
    await play_out(match, ada, bo)
    await server.settle()
    for part in ("events", "record", "chat", "analysis"):
        await ada.get(f"/v1/matches/{match}/{part}")
    return match


async def _finding_games(ada, bo, finished):
    rematch = (await ada.post(f"/v1/matches/{finished}/rematch"))["id"]
    await bo.get("/v1/me/invitations")
    await bo.post(f"/v1/matches/{rematch}/decline")
    await ada.post("/v1/queue", {"game": "farkle", "options": {"table": "box"}})
    await ada.get("/v1/queue")
    await ada.delete("/v1/queue")


async def _records(ada, bo):
    for part in ("", "/matches", "/stats", "/notices", "/roster", "/roster/0", "/export"):
        await ada.get(f"/v1/me{part}")
    await ada.delete("/v1/me/roster/12")
    await bo.get("/v1/accounts", name="ada")
    for part in ("", "/matches", "/ratings/poker_dice", f"/versus/{bo.id}"):
        await bo.get(f"/v1/accounts/{ada.id}{part}")
    await bo.get("/v1/leaderboards/poker_dice")


async def _accounts(server, ada):
    guest = await server.guest("Cy")
    await guest.patch("/v1/me", {"name": "Cy's bot", "bot": True})
    await ada.put(f"/v1/me/blocks/{guest.id}")
    await ada.get("/v1/me/blocks")
    await ada.delete(f"/v1/me/blocks/{guest.id}")
    issued = await ada.post("/v1/me/tokens", {"name": "My bot", "scopes": ["play"]})
    await ada.get("/v1/me/tokens")
    await ada.delete(f"/v1/me/tokens/{issued['id']}")
    await guest.delete("/v1/logins/current")
    leaver = await server.register("Di")
    await leaver.put("/v1/me/password", {"old_password": PASSWORD, "password": "hot dice at last"})
    await leaver.act((await leaver.create("farkle"))["id"], RESIGN)
    await leaver.post("/v1/me/deletion", {"password": "hot dice at last"})


async def _games(nobody):
    await nobody.get("/v1/games")
    await nobody.post("/v1/qr", {"text": "https://dice.example/m/abc"})
    poker_dice = {"dice": [1, 2, 4, 6, 6]}
    farkle = {"dice": [1, 5, 5, 2, 3, 4]}
    for game, roll, more in (("poker_dice", poker_dice, {"rolls_left": 2}), ("farkle", farkle, {})):
        await nobody.post(f"/v1/games/{game}/score", roll)
        await nobody.post(f"/v1/games/{game}/advice", {"objective": "turn", **roll, **more})
        await nobody.get(f"/v1/games/{game}/odds")


async def _a_tournament(server, ada, bo, sent):
    settings = {"name": "Friday Farkle", "game": "farkle", "format": "swiss", "online": False}
    made = await ada.post("/v1/tournaments", {**settings, "visibility": "public"})
    cup = f"/v1/tournaments/{made['id']}"
    await ada.patch(cup, {"rounds": 2, "advance": "manual"})
    await _entries(server, ada, bo, cup)
    await ada.post(f"{cup}/start")
    await ada.post(f"{cup}/pause", {"reason": "Tea"})
    await ada.post(f"{cup}/resume")
    for pairing in (await ada.get(f"{cup}/pairings", round=1))["pairings"]:
        if pairing["result"] is None:
            totals = dict(zip(pairing["entries"], (10_150, 8400), strict=True))
            await ada.put(f"{cup}/pairings/{pairing['id']}/result", {"totals": totals})
            await ada.get(f"{cup}/pairings/{pairing['id']}")
    socket, ask = await _socket(server, bo, sent)
    await ask("watch", topic=f"tournament:{made['id']}")
    await ada.post(f"{cup}/advance", {"round": 1})
    await socket.next("tournament")
    await socket.close()
    await ada.post(f"{cup}/undo", {"round": 2, "reason": "Paired too early"})
    for part in ("", "/entries", "/standings", "/crosstable", "/audit"):
        await ada.get(f"{cup}{part}")
    await bo.get(f"{cup}/me")
    await bo.get("/v1/me/tournaments")
    await bo.get("/v1/tournaments")

    knockout = {"name": "Bots' cup", "game": "poker_dice", "format": "single_elimination"}
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', knockout))['id']}"
    await ada.post(f"{cup}/entries/bots", {"level": "casual", "count": 2})
    await ada.post(f"{cup}/start")

    async def finished():
        await server.settle()
        return (await ada.get(cup))["status"] == "finished"

    await eventually(finished)
    await ada.get(f"{cup}/bracket")
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', settings))['id']}"
    await ada.post(f"{cup}/cancel", {"reason": "Snowed in"})


async def _entries(server, ada, bo, cup):
    await ada.put(f"{cup}/invitations/{bo.id}")
    await ada.get(f"{cup}/invitations")
    named = await ada.post(f"{cup}/entries", {"name": "Eve", "rating": 1500})
    own = f"{cup}/entries/{(await bo.post(f'{cup}/entries'))['id']}"
    await ada.delete(f"{cup}/invitations/{bo.id}")
    await ada.put(f"{cup}/organisers/{bo.id}")
    await ada.delete(f"{cup}/organisers/{bo.id}")
    listed = "name,rating\nFay,1620\nGus,1480\nHal,1390\n"
    imported = await ada.request("POST", f"{cup}/entries/import", content=listed)
    await ada.delete(f"{cup}/entries/{imported.json()['entries'][-1]['id']}")
    await ada.put(f"{cup}/seeding", {"entries": [named["id"]]})

    entry = f"{cup}/entries/{named['id']}"
    await ada.patch(entry, {"name": "Eva"})
    await ada.post(f"{cup}/claim-links")
    code = {"code": (await ada.post(f"{entry}/claim-link"))["claim_code"]}
    await server.nobody.post("/v1/claims/preview", code)
    await (await server.guest()).post("/v1/claims", code)
    await bo.put(f"{own}/check-in")
    await bo.delete(f"{own}/check-in")
    await bo.put(f"{own}/byes/2", {"points": 0.5})
    await bo.delete(f"{own}/byes/2")
    await ada.post(f"{entry}/disqualify", {"reason": "Loaded dice"})
    await ada.post(f"{entry}/reinstate", {"reason": "They were fair"})
    await ada.get(entry)
