"""Who may come into a hall, and what it hides from the others."""

import asyncio
import re

import pytest

from dicehall.api.routes import all_operations
from dicehall.errors import CannotStart
from dicehall.moderation import invitations
from dicehall.moderation.log import Act
from dicehall.settings import load_settings
from tests.support.online import POKER, appoint
from tests.support.wire import PASSWORD, ROLL, Player, eventually

FORBIDDEN = (403, "forbidden")
OPEN_TO_ALL = {
    "POST /v1/guests",
    "POST /v1/accounts",
    "POST /v1/logins",
    "POST /v1/password-resets",
    "POST /v1/claims/preview",
    "GET /v1/server",
    "GET /v1/games",
    "GET /v1/formats",
    "GET /v1/openapi.json",
    "GET /v1/asyncapi.json",
    "GET /docs",
    "GET /healthz",
    "GET /livez",
}


def joining(name, invitation=None):
    return {"name": name, "password": PASSWORD, "invitation": invitation}


async def event_with_claims(organiser, name="Cup"):
    settings = {**POKER, "name": name, "format": "round_robin", "visibility": "public"}
    event = (await organiser.post("/v1/tournaments", settings))["id"]
    entries = [
        await organiser.post(f"/v1/tournaments/{event}/entries", {"name": name})
        for name in ("Cy", "Di")
    ]
    return event, [entry["claim_code"] for entry in entries]


async def claimant(server, code):
    login = await server.nobody.post("/v1/guests", {"claim_code": code})
    guest = Player(server, login["token"], login["account"])
    await guest.post("/v1/claims", {"code": code})
    return guest


async def let_past(caller, refusal):
    """The operations that do not give this caller the gate's own refusal."""
    past = set()
    for operation in sorted(all_operations(), key=lambda each: each.handler.__name__ == "log_out"):
        route = f"{operation.method} {operation.path}"
        answer = await caller.request(
            operation.method, re.sub(r"{\w+}", "other", operation.path), {"unknown": 1}
        )
        if answer.is_success or refusal not in answer.json()["detail"]:
            past.add(route)
    return past


async def test_a_hall_gives_its_name_and_its_ways_in(serve):
    server = await serve(name=" Nørrebro <Dice> ", welcome="Thursdays at 7", no_guests=True)
    about = await server.nobody.get("/v1/server")
    assert (about["name"], about["welcome"]) == ("Nørrebro <Dice>", "Thursdays at 7")
    assert (about["registration"], about["guests"], about["members_only"]) == ("open", False, False)
    assert await server.nobody.refused("POST", "/v1/guests", {}) == FORBIDDEN
    for bad in ({"registration": "sometimes"}, {"name": "two\nlines"}, {"name": "x" * 61}):
        with pytest.raises(CannotStart, match=next(iter(bad))):
            load_settings(**bad)


async def test_a_closed_hall_registers_nobody(serve):
    server = await serve(registration="closed")
    for caller in (server.nobody, await server.guest()):
        assert await caller.refused("POST", "/v1/accounts", joining("Ada", "any")) == FORBIDDEN


async def test_an_invitation_admits_so_many_for_so_long(serve):
    server, links = await serve(registration="invite"), "/v1/moderation/invitations"
    first = await server.db.write(lambda conn: invitations.issue(Act(conn, server.clock()), 1, 1))
    await server.nobody.post("/v1/accounts", joining("Mo", first["code"]))
    mo = await appoint(server, await server.log_in("Mo"))
    pair, brief = await mo.post(links, {"uses": 2}), await mo.post(links, {"days": 1})
    revoked = await mo.post(links)
    assert pair["url"].endswith(f"/join#{pair['code']}")
    await mo.delete(f"{links}/{revoked['id']}")
    await server.pass_time(86_400)

    guest = await server.guest()
    for code in (None, "guess", first["code"], brief["code"], revoked["code"]):
        assert await guest.refused("POST", "/v1/accounts", joining("Bo", code)) == FORBIDDEN
    taken = await guest.refused("POST", "/v1/accounts", joining("Mo", pair["code"]))
    assert taken == (409, "name_taken")
    assert [link["uses_left"] for link in (await mo.get(links))["invitations"]] == [2]
    racing = (joining(name, pair["code"]) for name in ("Bo", "Cy", "Di"))
    answers = await asyncio.gather(
        *(server.nobody.request("POST", "/v1/accounts", body) for body in racing)
    )
    assert sorted(answer.status_code for answer in answers) == [201, 201, 403]


async def test_a_hidden_hall_shows_nothing_to_those_not_signed_in(serve):
    server = await serve(members_only=True)
    ada = await server.register("Ada")
    match = (await ada.create(visibility="public"))["id"]
    assert await let_past(server.nobody, "for its members") == OPEN_TO_ALL
    assert await server.nobody.refused("POST", "/v1/guests", {}) == FORBIDDEN
    assert (await ada.state(match))["id"] == match

    socket = await server.nobody.socket()
    for kind, fields in (("subscribe", {"match": match}), ("watch", {"topic": "lobby"})):
        assert (await socket.ask(kind, **fields))["code"] == "unauthenticated"
        assert (await (await ada.socket()).ask(kind, **fields))["type"] == "ok"
    assert "Ada" not in (await server.http.get(f"/m/{match}")).text


async def test_a_claim_link_opens_its_own_event_in_a_hidden_hall_and_no_more(serve):
    server = await serve(members_only=True)
    ada = await server.register("Ada")
    event, codes = await event_with_claims(ada)
    other, _ = await event_with_claims(ada, "Other")
    elsewhere = (await ada.create(opponents=[{"kind": "open"}], visibility="public"))["id"]
    assert await server.nobody.refused("POST", "/v1/guests", {"claim_code": "guess"}) == (
        404,
        "not_found",
    )
    cy, di = [await claimant(server, code) for code in codes]
    assert (await cy.get("/v1/me/standing"))["confined"]
    await ada.post(f"/v1/tournaments/{event}/start")

    async def own_match():
        return (await cy.get(f"/v1/tournaments/{event}/me"))["match"]

    await eventually(own_match)
    match = await own_match()
    state = await cy.state(match)
    mover = cy if state["seats"][state["turn"]]["account_id"] == cy.id else di
    await mover.act(match, ROLL)
    await cy.post(f"/v1/matches/{match}/chat", {"text": "Good luck"})
    socket = await cy.socket()
    assert (await socket.ask("subscribe", match=match))["type"] == "ok"
    assert (await socket.ask("watch", topic=f"tournament:{event}"))["type"] == "ok"

    for kind, fields in (
        ("subscribe", {"match": elsewhere}),
        ("chat", {"match": elsewhere, "text": "Hello"}),
        ("watch", {"topic": f"tournament:{other}"}),
        ("watch", {"topic": "lobby"}),
    ):
        assert (await socket.ask(kind, **fields))["code"] == "forbidden"
    for path in (f"/v1/tournaments/{other}", f"/v1/matches/{elsewhere}", "/v1/matches/%00"):
        assert await cy.refused("GET", path) == FORBIDDEN
    assert await cy.refused("POST", f"/v1/matches/{match}/rematch", {}) == FORBIDDEN
    past = await let_past(cy, "only in your own tournament") - OPEN_TO_ALL
    assert {route for route in past if not re.search(r" /v1/(me|games)\b", route)} == {
        "DELETE /v1/logins/current",
        "POST /v1/claims",
        "POST /v1/qr",
        "POST /v1/reports",
    }


async def test_where_guests_are_refused_a_claimant_watches_as_anyone_but_starts_nothing(serve):
    server = await serve(no_guests=True)
    _, codes = await event_with_claims(await server.register("Ada"))
    cy = await claimant(server, codes[0])
    assert (await cy.get("/v1/lobby"))["matches"] == []
    assert await cy.refused("POST", "/v1/matches", POKER) == FORBIDDEN
    await cy.post("/v1/accounts", joining("Cy"))
    assert (await cy.create())["status"] == "playing"
