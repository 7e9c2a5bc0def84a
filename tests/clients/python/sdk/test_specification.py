"""The SDK against the specifications that the server publishes."""

import importlib
import inspect
import json
import pkgutil
import re
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from pydantic.alias_generators import to_snake

import dicehall_client as sdk
from dicehall.games import GAMES
from dicehall_client import Action, Client, State, models, reference
from dicehall_client.calls import Calls
from dicehall_client.errors import from_problem
from dicehall_client.models.base import Model
from dicehall_client.models.pushes import PUSHES

SPECIFICATIONS = {"GET /v1/openapi.json", "GET /v1/asyncapi.json"}
STATE = State(id="x", game="farkle", status="playing", seq=1, seats=[])
BY_NAME = {
    "state": [STATE],
    "move": [Action.roll()],
    "since": [datetime.now(UTC)],
    "game": list(GAMES),
    "of": ["me", "hall", "tournament:x"],
    "sheet": ["entries", "pairings", "standings", "crosstable"],
}
NOT_FOR_SHEET = {
    "entries": {"round": None, "stage": None},
    "standings": {"round": None},
    "crosstable": {"round": None},
}
BY_TYPE = {"Mapping": {}, "dict": {}, "Iterable": [], "bytes": b"x", "bool": True, "int": 1}
MODEL_NAMES = {
    "ChatLine": "Chat",
    "GameInfo": "Game",
    "IssuedApiToken": "ApiToken",
    "IssuedEntry": "Entry",
    "MadeAction": "Action",
    "Moved": "Acted",
    "MyPart": "Part",
    "OfferedAction": "Action",
    "PokerDiceStats": "GameStats",
    "PokerDiceTable": "Table",
    "FarkleTable": "Table",
    "Recording": "RosterSlot",
    "ScoringHold": "ScoredHold",
    "LobbySeat": "Seat",
}


@pytest.fixture
async def openapi(server):
    return await server.nobody.get("/v1/openapi.json")


def calls_of(client):
    groups = [client, *(part for part in vars(client).values() if isinstance(part, Calls))]
    for group in groups:
        for name, call in inspect.getmembers(group, inspect.iscoroutinefunction):
            if name[0] != "_" and name not in ("close", "use_token", "act_live", "find"):
                yield call


def arguments(call):
    """Ways to call something with every parameter given, since each may become a field."""
    ways = [{}]
    for name, parameter in inspect.signature(call).parameters.items():
        if parameter.kind is not parameter.VAR_KEYWORD:
            typed = (v for kind, v in BY_TYPE.items() if kind in str(parameter.annotation))
            values = BY_NAME.get(name) or [next(typed, "x")]
            ways = [{**way, name: value} for way in ways for value in values]
    return [way | NOT_FOR_SHEET.get(way.get("sheet"), {}) for way in ways]


async def requests_of_the_sdk():
    requests = []

    async def note(request):
        requests.append(request)
        raise sdk.DicehallError("Noted.")

    async with Client() as client:
        client.http._send = note
        for call in calls_of(client):
            for way in arguments(call):
                with suppress(sdk.DicehallError):
                    await call(**way)
    return requests


async def test_the_sdk_calls_every_route_with_its_parameters_and_no_other(openapi):
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
        if path.startswith("/v1/")
    }
    used = {}
    for request in await requests_of_the_sdk():
        line = f"{request.method} {request.url.path}"
        fits = [name for name in operations if re.fullmatch(re.sub(r"{\w+}", "[^/]+", name), line)]
        assert fits, f"{line} is not in the specification"
        name = min(fits, key=lambda name: name.count("{"))
        used.setdefault(name, set()).update(request.url.params)
        if (
            content := operations[name]
            .get("requestBody", {})
            .get("content", {})
            .get("application/json")
        ):
            schema = openapi["components"]["schemas"][content["schema"]["$ref"].split("/")[-1]]
            sent = set(json.loads(request.content))
            assert set(schema.get("required", ())) <= sent <= set(schema["properties"]), name
    assert set(used) == set(operations) - SPECIFICATIONS
    for name, sent in used.items():
        query = {
            it["name"] for it in operations[name].get("parameters", ()) if it.get("in") == "query"
        }
        # A list that is read by `after` is always read to its end, whatever its pages' size.
        assert sent == query - ({"limit", "cursor"} if "after" in query else set()), name


async def test_the_models_have_every_field_and_insist_on_none_that_may_be_absent(openapi):
    ours = {
        name: model
        for found in pkgutil.iter_modules(models.__path__)
        for name, model in vars(importlib.import_module(f"{models.__name__}.{found.name}")).items()
        if inspect.isclass(model) and issubclass(model, Model)
    }
    checked, faults = set(), []
    for name, schema in openapi["components"]["schemas"].items():
        if model := ours.get(MODEL_NAMES.get(name, name)):
            checked.add(name)
            needed = {field for field, info in model.model_fields.items() if info.is_required()}
            faults += [
                f"{name}.{it} is missing" for it in schema["properties"] - model.model_fields.keys()
            ]
            faults += [
                f"{name}.{it} may be absent" for it in needed - set(schema.get("required", ()))
            ]
    assert not faults, faults
    assert checked >= {*MODEL_NAMES, "State", "Event", "Analysis", "Profile", "Tournament"}


async def test_every_error_code_has_an_exception_of_its_own(openapi):
    codes = openapi["components"]["schemas"]["Problem"]["properties"]["code"]["x-extensible-enum"]
    kinds = [type(from_problem({"code": code})) for code in codes]
    assert [kind.code for kind in kinds] == codes
    assert all(getattr(sdk, kind.__name__) is kind for kind in kinds)
    assert "stale_seq" in codes


async def test_every_push_is_known(server):
    messages = (await server.nobody.get("/v1/asyncapi.json"))["components"]["messages"]
    pushes = {to_snake(name.removesuffix("Push")) for name in messages if name.endswith("Push")}
    pushes.remove("events")  # the SDK always subscribes with states
    assert pushes == {*PUSHES, "tournament", "welcome", "ok", "error", "pong"}


async def test_the_reference_has_every_call_with_its_parameters():
    sections = dict(re.findall(r"(?s)### `client\.?(\w*)`\n(.*?)\n```\n", reference.markdown()))
    async with Client() as client:
        groups = {id(client): "", **{id(part): name for name, part in vars(client).items()}}
        for call in calls_of(client):
            section = sections[groups[id(call.__self__)]]
            written = re.search(rf"(?s)async def {call.__name__}\((.*?)\) -> ", section)[1]
            assert re.findall(r"(\w+): ", written) == list(inspect.signature(call).parameters)
