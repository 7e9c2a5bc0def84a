"""A short run of the generator, and proof that it notices each kind of failure."""

import pytest
from starlette.responses import Response

from dicehall.api.endpoint import Endpoint
from dicehall.api.problems import problem_response
from dicehall.api.socket.handlers import HANDLERS
from dicehall.errors import RateLimited, Unavailable
from tests.bad_inputs.confined import SETTINGS, confine, know_no_host
from tests.bad_inputs.findings import Findings
from tests.bad_inputs.run import Run
from tests.bad_inputs.script import Step, record, targets
from tests.support.servers import FixedChance


@pytest.fixture
def fuzz(serve, monkeypatch):
    confine(monkeypatch.setattr)

    async def send(script, amounts):
        server, findings = await serve(FixedChance(), **SETTINGS), Findings()
        monkeypatch.setattr(server.resolver, "addresses", know_no_host)
        await Run(server, server.db, script, findings, seed=1).send(amounts, passes=1)
        return findings

    return send


async def test_no_bad_input_to_any_route_or_message_causes_a_failure(fuzz):
    findings = await fuzz(await record(variety=1), {"REST": 600, "socket": 2400})
    assert not findings.failures(), findings.report()
    assert findings.inputs.total() >= 3000


async def crash(*_):
    raise KeyError("planted")


def answering(response):
    async def serve(*_):
        return response

    return serve


async def hang_up(client, _):
    client.close(1011, "planted")
    return {}


SEARCH = Step(targets()["find_accounts"], None, "/v1/accounts", {"name": "Ada"})
WATCH = Step(targets()["socket watch"], None, body={"type": "watch", "topic": "lobby"})


@pytest.mark.parametrize(
    ("serve_instead", "fault"),
    [
        (crash, "find_accounts: 500"),
        (answering(problem_response(Unavailable("Planted."))), "find_accounts: 503 Planted."),
        (answering(Response("No.", 422, media_type="text/plain")), "no such type: text/plain"),
        (answering(problem_response(RateLimited("Planted.", 1))), "401 and 429 answered too much"),
    ],
)
async def test_a_planted_answer_fails_the_run(fuzz, monkeypatch, caplog, serve_instead, fault):
    monkeypatch.setattr(Endpoint, "_serve", serve_instead)
    findings = await fuzz([SEARCH], {"REST": 10})
    assert fault in findings.report()
    caplog.clear()


@pytest.mark.parametrize(("handler", "fault"), [(crash, "internal"), (hang_up, "no answer")])
async def test_a_planted_socket_fault_fails_the_run(fuzz, monkeypatch, caplog, handler, fault):
    monkeypatch.setitem(HANDLERS, "watch", handler)
    findings = await fuzz([WATCH], {"socket": 10})
    assert f"socket watch: {fault}" in findings.report()
    caplog.clear()


def test_an_error_in_the_log_or_a_missed_operation_fails_the_run():
    findings = Findings()
    findings.judge_log('{"level":"warning","message":"Slow"}\n{"level":"error","message":"Oops"}')
    assert len(findings.faults) == 1
    assert "Oops" in findings.report()
    assert "create_match got no input" in findings.failures()
