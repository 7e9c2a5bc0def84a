"""The check on every test's traffic can itself fail."""

import httpx
import pytest

from dicehall.api.specs import examples
from tests.support.conformance import faults_in

STATE = examples.of_operation("get_match")["answer"]
PROBLEM = {"type": "about:blank", "title": "Conflict", "status": 409, "detail": "No."}
AS_PROBLEM = {"content-type": "application/problem+json"}


def answer(call, status, body, headers=None):
    method, path = call.split()
    request = httpx.Request(method, f"http://127.0.0.1{path}")
    return httpx.Response(status, json=body, headers=headers, request=request)


def state(**changes):
    return answer("GET /v1/matches/m", 200, {**STATE, **changes})


@pytest.mark.parametrize(
    ("seen", "report"),
    [
        (state(seq="4"), "seq:"),
        (state(mood="good"), "mood"),
        (state(status="paused"), "status:"),
        (state(deadline="soon"), "deadline:"),
        (state(table={**STATE["table"], "bonus": 35}), "bonus"),
        (answer("GET /v1/matches/m", 200, {"id": "m"}), "required"),
        (answer("GET /v1/matches/m", 201, STATE), "no such status"),
        (answer("GET /v1/secrets", 200, {}), "no such route"),
        (answer("DELETE /v1/me/roster/3", 204, {}), "a body"),
        (answer("POST /v1/guests", 409, {**PROBLEM, "code": "name_taken"}), "no such type"),
        (
            answer("POST /v1/guests", 409, {**PROBLEM, "code": "match_full"}, AS_PROBLEM),
            "no such error",
        ),
        (
            answer("GET /v1/me", 429, {**PROBLEM, "code": "rate_limited"}, AS_PROBLEM),
            "no Retry-After",
        ),
        ({"type": "gossip"}, "no such message"),
        ({"type": "ok", "id": 1, "extra": 2}, "extra"),
    ],
)
def test_a_departure_from_the_specifications_is_reported(seen, report):
    assert any(report in fault for fault in faults_in(seen)), faults_in(seen)


@pytest.mark.parametrize("seen", [state(), state(chaos_omen=1), {"type": "ok", "id": "a"}])
def test_what_is_described_passes_and_so_does_chaos(seen):
    assert faults_in(seen) == []
