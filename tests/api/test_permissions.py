"""Every route and socket message answers each kind of caller as `permissions/` says."""

from types import SimpleNamespace

import pytest

from dicehall.api.routes import all_operations
from tests.api import permissions
from tests.api.permissions import Sample
from tests.support.conformance import MESSAGE_TYPES
from tests.support.discovery import modules_of
from tests.support.online import POKER, ban

CALLERS = ["nobody", "stranger", "spectator", "read-only", "banned"]
FEATURES = modules_of(permissions).values()


def rows(table):
    """From every feature's `ROUTES` or `MESSAGES`: the feature, a name, and statuses by caller."""
    callers = CALLERS if table == "ROUTES" else CALLERS[:-1]
    for feature in FEATURES:
        for line in filter(None, getattr(feature, table, "").splitlines()):
            name, *statuses = line.rsplit(maxsplit=len(callers))
            by_caller = dict(zip(callers, map(int, statuses), strict=True))
            yield feature, " ".join(name.split()), by_caller


def column(table, caller):
    return {name: statuses[caller] for _, name, statuses in rows(table)}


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
    return SimpleNamespace(
        server=server,
        visibility=visibility,
        ada=ada,
        bo=bo,
        match=match,
        tournament=tournament,
        tournament_settings=cup,
        entry=entry,
        claim_code=code,
        ids={"account_id": bo.id, "account": bo.id, "game": "farkle"}
        | {"entry": entry, "pairing": pairing},
    )


async def samples_for(scene):
    """What to send, by route or by type of message."""
    offered = {each: await each.samples(scene) for each in FEATURES if hasattr(each, "samples")}
    samples = {}
    for feature, name, _ in (*rows("ROUTES"), *rows("MESSAGES")):
        own = offered.get(feature, {})
        ends = [end for end in own if end == name or (end.startswith("/") and name.endswith(end))]
        samples[name] = own[max(ends, key=len)] if ends else Sample()
    return samples


async def caller_for(kind, server, scene):
    if kind == "read-only":
        return await scene.ada.with_scopes("read")
    if kind == "banned":
        await ban(server, scene.ada)
        return scene.ada
    return server.nobody if kind == "nobody" else await server.guest()


async def status_of(route, sample, caller, scene):
    method, path = route.split()
    subject = scene.tournament if "tournaments" in path else scene.match
    url = path.format_map({"id": subject, **scene.ids, **sample.ids})
    body = None if method in ("GET", "DELETE") or sample.content else sample.body
    answer = await caller.request(method, url, body, params=sample.query, content=sample.content)
    return answer.status_code


async def send_every_message(caller, samples):
    socket = await caller.socket()
    answers = {name: await socket.ask(name, **samples[name].body) for name in MESSAGE_TYPES}
    return {name: answer.get("status", 200) for name, answer in answers.items()}


def test_every_route_and_message_has_one_row():
    routes = [f"{each.method} {each.path}" for each in all_operations()]
    assert sorted(name for _, name, _ in rows("ROUTES")) == sorted(routes)
    assert sorted(name for _, name, _ in rows("MESSAGES")) == sorted(MESSAGE_TYPES)


@pytest.mark.parametrize("kind", CALLERS)
async def test_each_caller_gets_what_the_tables_say(server, kind):
    scene = await set_scene(server, "private" if kind == "stranger" else "public")
    samples = await samples_for(scene)
    caller = await caller_for(kind, server, scene)
    if kind == "banned":
        socket = await server.connect()
        assert (await socket.ask("hello", token=caller.token))["code"] == "forbidden"
        assert await socket.close_code() == 1008
    else:
        assert await send_every_message(caller, samples) == column("MESSAGES", kind)

    expected, statuses = column("ROUTES", kind), {}
    for route in expected:
        statuses[route] = await status_of(route, samples[route], caller, scene)
        if statuses[route] < 300 and not route.startswith("GET"):
            caller = await caller_for(kind, server, scene)  # it may have changed who that is
    assert statuses == expected
    assert (await server.hall.matches.view(scene.match, scene.ada.id)).seq == 3
