"""Schemathesis, with a token and real ids. `FUZZ_EXAMPLES=100` makes it search deeper."""

import json
import os
import re

import httpx
import pytest

from dicehall.api import specs
from tests.support.conformance import faults_in, operation_for
from tests.support.online import appoint
from tests.support.pages import run
from tests.support.wire import OPEN, RESIGN, ROLL, start_match

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 1))
DEEP = "FUZZ_EXAMPLES" in os.environ
pytestmark = [pytest.mark.both_databases] if DEEP else []

CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)
# These end their token or change who it is, so each has an account of its own.
DISPOSABLE = ("log_out", "delete_me", "register", "change_me", "change_password")
NEED_PLAY_UNDER_WAY = r"pairing|result|standings|crosstable|round|pause|resume|qualify|reinstate"
NEED_THEIR_OWN_TOURNAMENT = r"start_|cancel_t|withdraw|change_tournament|add_bots"


async def real_ids(ada, bo):
    """A function from an operation to ids with which it has something to work on."""
    playing, ended = await start_match([ada, bo]), await start_match([ada, bo])
    await ada.act(playing, ROLL)
    await bo.act(ended, RESIGN)
    invited = await bo.create("farkle", [{"kind": "invite", "account_id": ada.id}])
    matches = {
        "get_analysis": ended,
        "request_rematch": ended,
        "join_match": (await bo.create("farkle", [OPEN]))["id"],
        "decline_invitation": invited["id"],
    }
    token = await ada.post("/v1/me/tokens", {"name": "Spare", "scopes": ["read"]})
    others = dict.fromkeys(("account", "account_id", "other_id"), bo.id)
    saved = await ada.put("/v1/me/rules", {"name": "Ours", "game": "farkle", "options": {}})
    common = {**others, "token_id": token["id"], "slot": 3, "round": 2, "game": "farkle"}
    common |= {"rules_id": saved["id"], "kind": "match_ready"}
    unstarted, started = await tournament(ada), await tournament(ada, start=True)

    async def ids(name, path):
        if path.startswith("/v1/seasons/"):
            return await season(ada)
        if path.startswith("/v1/deals/"):
            return {"id": (await ada.post("/v1/deals", {"game": "poker_dice"}))["id"]}
        if path.startswith("/v1/moderation/"):
            return await moderated(ada, path)
        found = await ids_of_play(name, path)
        if "{webhook_id}" in path:
            webhooks = path.partition("/{webhook_id}")[0].format(**found)
            found["webhook_id"] = (await ada.post(webhooks, {"url": "https://bot.example/hook"}))[
                "id"
            ]
        return found

    async def ids_of_play(name, path):
        if not path.startswith("/v1/tournaments"):
            return {**common, "id": matches.get(name, playing)}
        if re.search(NEED_THEIR_OWN_TOURNAMENT, name):
            return {**common, **await tournament(ada)}
        return {**common, **(started if re.search(NEED_PLAY_UNDER_WAY, name) else unstarted)}

    return ids


async def season(organiser):
    made = await organiser.post("/v1/seasons", {"name": "Winter"})
    path = f"/v1/seasons/{made['id']}"
    member = await organiser.post(f"{path}/members", {"name": "Fay"})
    event = (await tournament(organiser))["id"]
    await organiser.post(f"{path}/events", {"tournament": event})
    return {"id": made["id"], "member": member["id"], "tournament": event}


async def moderated(moderator, path):
    """An account of its own for each operation, with something to answer for."""
    rude = await moderator.site.guest()
    match = (await rude.create("farkle"))["id"]
    line = await rude.post(f"/v1/matches/{match}/chat", {"text": "Buy my dice"})
    subject = (await tournament(rude))["id"] if "/tournaments/" in path else match
    return {"account_id": rude.id, "id": subject, "chat_id": line["chat_id"]}


async def tournament(organiser, start=False):
    settings = {"name": "Cup", "game": "farkle", "format": "swiss", "online": False, "rounds": 3}
    made = await organiser.post("/v1/tournaments", settings)
    cup = f"/v1/tournaments/{made['id']}"
    imported = await organiser.request("POST", f"{cup}/entries/import", content="A\nB\nC\nD\nE\nF")
    ids = {"id": made["id"], "entry": imported.json()["entries"][0]["id"]}
    if start:
        await organiser.post(f"{cup}/start")
        ids["pairing"] = (await organiser.get(f"{cup}/pairings"))["pairings"][0]["id"]
    return ids


async def configuration(server):
    ada, bo = await server.register("Fuzzer"), await server.register("Rival")
    ids_for = await real_ids(await appoint(server, ada), bo)
    # Advice for unusual options is `unavailable` until it is solved.
    lines = ['checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "503"]']
    for path, methods in specs.openapi()["paths"].items():
        for name in (operation["operationId"] for operation in methods.values()):
            caller = await server.guest() if name in DISPOSABLE else ada
            ids = await ids_for(name, path)
            known = [key for key in re.findall(r"{(\w+)}", path) if key in ids]
            fixed = (f'"path.{key}" = {json.dumps(ids[key])}' for key in known)
            lines += [
                "[[operations]]",
                f'include-operation-id = "{name}"',
                f'headers.Authorization = "Bearer {caller.token}"',
                f"parameters = {{{', '.join(fixed)}}}",
            ]
    return "\n".join(lines)


def replayed(entry):
    request, response = entry["request"], entry["response"]
    return httpx.Response(
        response["status"],
        headers=[(each["name"], each["value"]) for each in response["headers"]],
        content=response["content"].get("text", ""),
        request=httpx.Request(request["method"], request["url"]),
    )


@pytest.mark.timeout(600 + 60 * EXAMPLES)
async def test_no_request_causes_a_500_or_an_answer_that_is_not_described(serve, tmp_path):
    server = await serve(no_rate_limits=True)
    (tmp_path / "schemathesis.toml").write_text(await configuration(server))
    await run(
        *("schemathesis", "run", f"{server.url}/v1/openapi.json", "--checks", ",".join(CHECKS)),
        *("--phases", "examples,coverage,fuzzing" if DEEP else "examples,fuzzing"),
        *("--max-examples", str(EXAMPLES), "--seed", "1", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--warnings", "off", "--request-timeout", "120"),
        *("--report-har-path", "traffic.har", "--output-sanitize", "false", "--no-shrink"),
        cwd=tmp_path,
    )
    entries = json.loads((tmp_path / "traffic.har").read_text())["log"]["entries"]
    answers = [replayed(entry) for entry in entries]
    assert sorted({fault for answer in answers for fault in faults_in(answer)}) == []
    succeeded = {
        operation_for(each.request.method, each.url.path)[0]["operationId"]
        for each in answers
        if each.is_success and each.request.method not in ("HEAD", "OPTIONS")
    }
    every = {
        each["operationId"] for path in specs.openapi()["paths"].values() for each in path.values()
    }
    print(
        f"{len(answers)} requests; of {len(every)} routes, none got through to {every - succeeded}"
    )
    assert len(succeeded) >= 0.8 * len(every), "The token or the ids are not getting through."
