"""A few matches, really played on a real server, for `archive` to copy."""

import random
import time
from typing import Any, NamedTuple

from benchmarks.harness.machine import CannotMeasure
from benchmarks.harness.rest import Rest

NAMES = ("Regular", "Typical")
PASSWORD = "a benchmark's password"

_DUEL = {"game": "poker_dice", "opponents": [{"kind": "open"}]}
_RATED = {"visibility": "public", "rated": True}


class Kind(NamedTuple):
    request: dict[str, Any]
    weight: int
    resigned_at: int | None = None


_MIX = (
    Kind(_DUEL | _RATED, 3),
    Kind(_DUEL, 1),
    Kind(_DUEL | _RATED, 1, resigned_at=30),
    Kind(_DUEL, 1, resigned_at=12),
    Kind({"game": "poker_dice", "opponents": []}, 3),
    Kind(_DUEL | _RATED | {"game": "farkle", "options": {"target": 2000}}, 1),
)


class Templates(NamedTuple):
    accounts: list[str]
    """The ids of the accounts called `NAMES`, who have seats 0 and 1."""
    weights: dict[str, int]
    """How often to copy each match."""


def play_templates(rest: Rest) -> Templates:
    logins = [rest.call("/v1/accounts", {"name": name, "password": PASSWORD}) for name in NAMES]
    tokens = [login["token"] for login in logins]
    accounts = [login["account"]["id"] for login in logins]
    chance = random.Random(1)
    weights = {_play(rest, kind, tokens, chance): kind.weight for kind in _MIX}

    rated, deadline = sum("rated" in kind.request for kind in _MIX), time.monotonic() + 60
    while time.monotonic() < deadline:
        ratings = rest.call(f"/v1/accounts/{accounts[0]}")["ratings"]
        if sum(rating["games"] for rating in ratings.values()) == rated:
            return Templates(accounts, weights)
        time.sleep(0.1)
    raise CannotMeasure("The server did not rate the template matches.")


def _play(rest: Rest, kind: Kind, tokens: list[str], chance: random.Random) -> str:
    state = rest.call("/v1/matches", kind.request, tokens[0])
    path = f"/v1/matches/{state['id']}"
    if state["status"] == "waiting":
        state = rest.call(f"{path}/join", {}, tokens[1])
    while state["status"] == "playing":
        resigns = kind.resigned_at is not None and state["seq"] >= kind.resigned_at
        action = {"type": "resign"} if resigns else _choose(state["legal"], chance)
        state = rest.call(f"{path}/actions", {"action": action}, tokens[state["turn"]])["state"]
    return str(state["id"])


def _choose(legal: list[dict[str, Any]], chance: random.Random) -> Any:
    """Bank when it may; otherwise mostly roll, as people do."""
    best = sorted(legal, key=lambda choice: -choice.get("points", 0))
    liked = ["bank", "roll", "score"] if chance.random() < 0.85 else ["bank", "score", "roll"]
    return min((choice["action"] for choice in best), key=lambda act: liked.index(act["type"]))
