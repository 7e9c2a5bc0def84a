"""What each kind of caller gets from every route and every socket message.

Ada sits at a table and organises a tournament in which she also plays. The callers:

    nobody      has no token
    stranger    is logged in, but the table and the tournament are private
    spectator   is logged in, and they are public
    read-only   is Ada, through a token with only the scope `read`
    banned      is Ada, once she has been banned

A status other than 401, 403 and 404 shows that the caller was let in.
"""

from types import SimpleNamespace

import pytest

from dicehall.api.routes import all_operations
from dicehall.api.socket.handlers import HANDLERS
from tests.support.online import POKER, ban
from tests.support.wire import PASSWORD, RESIGN, ROLL

CALLERS = ["nobody", "stranger", "spectator", "read-only", "banned"]

# Each line: a route, then its status for nobody, a stranger, a spectator, read-only and banned.
ROUTES = """
GET    /healthz                                             200 200 200 200 403
GET    /livez                                               200 200 200 200 403
GET    /metrics                                             200 200 200 200 403
GET    /docs                                                200 200 200 200 403
GET    /v1/server                                           200 200 200 200 403
GET    /v1/openapi.json                                     200 200 200 200 403
GET    /v1/asyncapi.json                                    200 200 200 200 403
POST   /v1/qr                                               200 200 200 200 403
GET    /v1/games                                            200 200 200 200 403
POST   /v1/games/poker_dice/score                           200 200 200 200 403
POST   /v1/games/farkle/score                               200 200 200 200 403
GET    /v1/games/poker_dice/odds                            200 200 200 200 403
GET    /v1/games/farkle/odds                                200 200 200 200 403
POST   /v1/games/poker_dice/advice                          200 200 200 200 403
POST   /v1/games/farkle/advice                              200 200 200 200 403

POST   /v1/guests                                           201 201 201 201 403
POST   /v1/accounts                                         201 201 201 403 403
POST   /v1/logins                                           201 201 201 201 403
DELETE /v1/logins/current                                   401 204 204 204 403
GET    /v1/me                                               401 200 200 200 403
PATCH  /v1/me                                               401 200 200 403 403
PUT    /v1/me/password                                      401 409 409 403 403
POST   /v1/me/tokens                                        401 201 201 403 403
GET    /v1/me/tokens                                        401 200 200 403 403
DELETE /v1/me/tokens/{token_id}                             401 404 404 403 403
GET    /v1/me/export                                        401 200 200 403 403
POST   /v1/me/deletion                                      401 204 204 403 403
GET    /v1/me/matches                                       401 200 200 200 403
GET    /v1/me/invitations                                   401 200 200 200 403
GET    /v1/me/stats                                         401 200 200 200 403
GET    /v1/me/notices                                       401 200 200 200 403
GET    /v1/me/tournaments                                   401 200 200 200 403
GET    /v1/me/blocks                                        401 200 200 200 403
PUT    /v1/me/blocks/{account_id}                           401 204 204 403 403
DELETE /v1/me/blocks/{account_id}                           401 204 204 403 403
GET    /v1/me/roster                                        401 200 200 200 403
GET    /v1/me/roster/{slot}                                 401 200 200 200 403
DELETE /v1/me/roster/{slot}                                 401 204 204 403 403

GET    /v1/accounts                                         200 200 200 200 403
GET    /v1/accounts/{account_id}                            200 200 200 200 403
GET    /v1/accounts/{account_id}/matches                    200 200 200 200 403
GET    /v1/accounts/{account_id}/ratings/{game}             200 200 200 200 403
GET    /v1/accounts/{account_id}/versus/{other_id}          200 200 200 200 403
GET    /v1/leaderboards/{game}                              200 200 200 200 403
GET    /v1/lobby                                            200 200 200 200 403
POST   /v1/queue                                            401 200 200 403 403
GET    /v1/queue                                            401 200 200 200 403
DELETE /v1/queue                                            401 200 200 403 403

POST   /v1/matches                                          401 201 201 403 403
GET    /v1/matches/{id}                                     200 404 200 200 403
GET    /v1/matches/{id}/events                              200 404 200 200 403
GET    /v1/matches/{id}/record                              200 404 200 200 403
GET    /v1/matches/{id}/presence                            200 404 200 200 403
GET    /v1/matches/{id}/analysis                            409 404 409 409 403
GET    /v1/matches/{id}/chat                                200 404 200 200 403
POST   /v1/matches/{id}/chat                                401 404 201 403 403
POST   /v1/matches/{id}/actions                             401 404 403 403 403
POST   /v1/matches/{id}/join                                401 404 409 403 403
POST   /v1/matches/{id}/decline                             401 404 403 403 403
POST   /v1/matches/{id}/rematch                             401 404 403 403 403

POST   /v1/tournaments                                      401 201 201 403 403
GET    /v1/tournaments                                      200 200 200 200 403
GET    /v1/tournaments/{id}                                 200 404 200 200 403
PATCH  /v1/tournaments/{id}                                 401 404 403 403 403
GET    /v1/tournaments/{id}/me                              401 404 200 200 403
GET    /v1/tournaments/{id}/audit                           401 404 403 403 403
POST   /v1/tournaments/{id}/start                           401 404 403 403 403
POST   /v1/tournaments/{id}/advance                         401 404 403 403 403
POST   /v1/tournaments/{id}/undo                            401 404 403 403 403
POST   /v1/tournaments/{id}/pause                           401 404 403 403 403
POST   /v1/tournaments/{id}/resume                          401 404 403 403 403
POST   /v1/tournaments/{id}/cancel                          401 404 403 403 403
PUT    /v1/tournaments/{id}/seeding                         401 404 403 403 403
PUT    /v1/tournaments/{id}/organisers/{account}            401 404 403 403 403
DELETE /v1/tournaments/{id}/organisers/{account}            401 404 403 403 403
GET    /v1/tournaments/{id}/invitations                     401 404 403 403 403
PUT    /v1/tournaments/{id}/invitations/{account}           401 404 403 403 403
DELETE /v1/tournaments/{id}/invitations/{account}           401 404 403 403 403
GET    /v1/tournaments/{id}/entries                         200 404 200 200 403
POST   /v1/tournaments/{id}/entries                         401 404 201 403 403
POST   /v1/tournaments/{id}/entries/bots                    401 404 403 403 403
POST   /v1/tournaments/{id}/entries/import                  401 404 403 403 403
GET    /v1/tournaments/{id}/entries/{entry}                 200 404 200 200 403
PATCH  /v1/tournaments/{id}/entries/{entry}                 401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}                 401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/disqualify      401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/reinstate       401 404 403 403 403
PUT    /v1/tournaments/{id}/entries/{entry}/check-in        401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}/check-in        401 404 403 403 403
PUT    /v1/tournaments/{id}/entries/{entry}/byes/{round}    401 404 403 403 403
DELETE /v1/tournaments/{id}/entries/{entry}/byes/{round}    401 404 403 403 403
POST   /v1/tournaments/{id}/entries/{entry}/claim-link      401 404 403 403 403
POST   /v1/tournaments/{id}/claim-links                     401 404 403 403 403
GET    /v1/tournaments/{id}/pairings                        200 404 200 200 403
GET    /v1/tournaments/{id}/pairings/{pairing}              200 404 200 200 403
PUT    /v1/tournaments/{id}/pairings/{pairing}/result       401 404 403 403 403
GET    /v1/tournaments/{id}/standings                       200 404 200 200 403
GET    /v1/tournaments/{id}/crosstable                      200 404 200 200 403
GET    /v1/tournaments/{id}/bracket                         200 404 200 200 403
POST   /v1/claims/preview                                   200 200 200 200 403
POST   /v1/claims                                           401 200 200 403 403
"""

# The same for messages. A banned account gets no further than `hello`, which is 422 when repeated.
MESSAGES = """
hello        422 422 422 422
ping         200 200 200 200
subscribe    200 404 200 200
unsubscribe  200 200 200 200
act          401 404 403 403
chat         401 404 200 403
watch        200 404 200 200
unwatch      200 200 200 200
"""


def column(table, caller):
    rows = [line.split() for line in table.splitlines() if line]
    width = sum(cell.isdigit() for cell in rows[0])
    return {" ".join(row[:-width]): int(row[-width:][CALLERS.index(caller)]) for row in rows}


async def set_scene(server, visibility):
    ada, bo = await server.register("Ada"), await server.guest()
    invitation = [{"kind": "invite", "account_id": bo.id}]
    match = (await ada.create("farkle", invitation, first_seat=0, visibility=visibility))["id"]
    await bo.join(match)
    cup = {**POKER, "name": "Cup", "format": "swiss", "online": False, "visibility": visibility}
    tournament = (await ada.post("/v1/tournaments", {**cup, "rounds": 2}))["id"]
    home = f"/v1/tournaments/{tournament}"
    entry = (await ada.post(f"{home}/entries"))["id"]
    for name in ("Cy", "Di", "Ed"):
        code = (await ada.post(f"{home}/entries", {"name": name}))["claim_code"]
    await ada.post(f"{home}/start")
    await server.settle()
    pairing = (await ada.get(f"{home}/pairings"))["pairings"][0]["id"]
    token = (await ada.post("/v1/me/tokens", {"name": "hers", "scopes": ["play"]}))["id"]
    return SimpleNamespace(
        ada=ada,
        match=match,
        tournament=tournament,
        ids={"account_id": bo.id, "account": bo.id, "other_id": ada.id, "token_id": token}
        | {"entry": entry, "pairing": pairing, "round": 2, "slot": 0, "game": "farkle"},
        bodies=bodies(cup, entry, code),
    )


def bodies(cup, entry, code):
    """By the end of the path. They are well formed, since a 422 would come before any refusal."""
    return {
        "/qr": {"text": "dice"},
        "/score": {"dice": [1, 2, 3, 4, 5]},
        "/poker_dice/advice": {"objective": "turn", "open": ["chance"]},
        "/farkle/advice": {"objective": "turn"},
        "/accounts": {"name": "Newcomer", "password": PASSWORD},
        "/logins": {"name": "Ada", "password": PASSWORD},
        "/password": {"old_password": PASSWORD, "password": PASSWORD},
        "/deletion": {"password": PASSWORD},
        "/tokens": {"name": "mine", "scopes": ["play"]},
        "/queue": POKER,
        "/matches": {**POKER, "opponents": []},
        "/chat": {"text": "hello"},
        "/actions": {"action": RESIGN},
        "/tournaments": cup,
        "/seeding": {"entries": [entry]},
        "/bots": {"level": "casual", "count": 1},
        "/disqualify": {"reason": "late"},
        "/byes/{round}": {"points": 0},
        "/result": {"winners": [entry]},
        "/claims/preview": {"code": code},
        "/claims": {"code": code},
    }


async def caller_for(kind, server, scene):
    if kind == "read-only":
        return await scene.ada.with_scopes("read")
    if kind == "banned":
        await ban(server, scene.ada)
        return scene.ada
    return server.nobody if kind == "nobody" else await server.guest()


async def status_of(route, caller, scene):
    method, path = route.split()
    body = next((body for end, body in scene.bodies.items() if path.endswith(end)), {})
    url = path.format(id=scene.tournament if "tournaments" in path else scene.match, **scene.ids)
    if method == "GET":
        query = {"name": "Ada"} if path == "/v1/accounts" else None
        return (await caller.request(method, url, params=query)).status_code
    if path.endswith("/import"):
        return (await caller.request(method, url, content=b"name\nFlo\n")).status_code
    return (await caller.request(method, url, None if method == "DELETE" else body)).status_code


def test_every_route_and_message_has_a_row():
    assert set(column(ROUTES, "nobody")) == {f"{op.method} {op.path}" for op in all_operations()}
    assert set(column(MESSAGES, "nobody")) == set(HANDLERS)


@pytest.mark.parametrize("kind", CALLERS)
async def test_each_caller_gets_what_the_tables_say(server, kind):
    scene = await set_scene(server, "private" if kind == "stranger" else "public")
    caller = await caller_for(kind, server, scene)
    if kind == "banned":
        socket = await server.connect()
        assert (await socket.ask("hello", token=caller.token))["code"] == "forbidden"
        assert await socket.close_code() == 1008
    else:
        assert await send_every_message(caller, scene) == column(MESSAGES, kind)

    expected, statuses = column(ROUTES, kind), {}
    for route in expected:
        statuses[route] = await status_of(route, caller, scene)
        if statuses[route] < 300 and not route.startswith("GET"):
            caller = await caller_for(kind, server, scene)  # it may have changed who that is
    assert statuses == expected
    assert (await server.hall.matches.view(scene.match, scene.ada.id)).seq == 3


async def send_every_message(caller, scene):
    socket, match = await caller.socket(), {"match": scene.match}
    topic = {"topic": f"tournament:{scene.tournament}"}
    fields = {
        "subscribe": match,
        "unsubscribe": match,
        "act": {**match, "action": ROLL},
        "chat": {**match, "text": "hello"},
        "watch": topic,
        "unwatch": topic,
    }
    answers = {name: await socket.ask(name, **fields.get(name, {})) for name in HANDLERS}
    return {name: answer.get("status", 200) for name, answer in answers.items()}
