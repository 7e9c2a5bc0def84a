"""Each kind of break, planted in today's specifications and surface, is found."""

import copy
import json

import pytest

from dicehall.api import specs
from tests.compatibility.breaks import asyncapi_breaks, openapi_breaks
from tests.compatibility.surface import signature_of, surface, surface_breaks

GONE = object()
SCHEMAS = "components schemas"
STATE, NEW_MATCH = f"{SCHEMAS} State", f"{SCHEMAS} NewMatch"
ACT = "paths /v1/matches/{id}/actions post"
EVENTS = "paths /v1/matches/{id}/events get"
TEXT, NULL = {"type": "string"}, {"type": "null"}


def changed(document, place, change):
    """A copy with one value replaced, removed, or passed through a function."""
    node = document = json.loads(json.dumps(document))
    *parents, last = (int(key) if len(key) == 1 and key.isdigit() else key for key in place.split())
    for key in parents:
        node = node[key]
    if change is GONE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return document


def plus(value):
    return lambda values: [*values, value]


def less_first(values):
    return values[1:]


@pytest.mark.parametrize(
    ("place", "change", "report"),
    [
        (ACT, GONE, "actions: is gone"),
        (f"{ACT} operationId", "move", "another operationId"),
        (f"{ACT} security", [{"bearer": ["login"]}], "now needs login"),
        (f"{EVENTS} security", [{"bearer": ["read"]}], "now needs read"),
        (f"{ACT} responses 200", GONE, "no longer answers 200"),
        (f"{EVENTS} parameters 1", GONE, "query.after is gone"),
        (f"{EVENTS} parameters 1 required", True, "query.after is now required"),
        (f"{EVENTS} parameters 3 schema maximum", 100, "limit has another maximum"),
        (f"{EVENTS} parameters 3 schema default", 10, "limit has another default"),
        ("paths /v1/guests post requestBody required", True, "now needs a body"),
        (
            "paths /v1/tournaments/{id}/standings get responses 200 content text/csv",
            GONE,
            "text/csv",
        ),
        ("components responses rate_limited headers", GONE, "has lost Retry-After"),
        ("components examples stale_seq value status", 412, "no longer a 409"),
        (f"{NEW_MATCH} properties rated", GONE, "request.rated is gone"),
        (f"{NEW_MATCH} required", plus("clock"), "clock is now required"),
        (f"{NEW_MATCH} properties game enum", less_first, "game has other values"),
        (f"{NEW_MATCH} properties visibility x-default", "public", "another default"),
        (f"{NEW_MATCH} properties clock anyOf", lambda both: both[:1], "clock is no longer null"),
        (f"{NEW_MATCH} properties opponents items oneOf", less_first, "opponents[]"),
        (f"{NEW_MATCH} properties opponents minItems", 1, "another minItems"),
        (f"{SCHEMAS} Roll properties salt anyOf 0 pattern", "^[a-z]+$", "another pattern"),
        (f"{STATE} properties seq", GONE, "200.state.seq is gone"),
        (f"{STATE} properties seq type", "string", "seq is no longer integer"),
        (f"{STATE} properties seq type", "number", "seq may now be number"),
        (f"{STATE} properties id", {"anyOf": [TEXT, NULL]}, "id may now be null"),
        (f"{STATE} required", less_first, "id is now optional"),
        (f"{STATE} properties status x-extensible-enum", less_first, "has lost waiting"),
        (f"{STATE} properties table anyOf", lambda tables: tables[:1], "table."),
        (f"{SCHEMAS} FarkleTable properties turn_points", GONE, "turn_points is gone"),
        (f"{SCHEMAS} Event properties dice items type", "string", "dice[] is no longer integer"),
        (f"{SCHEMAS} BoxScores properties scores additionalProperties", TEXT, "scores[]"),
        (f"{SCHEMAS} Problem properties detail", GONE, "401.detail is gone"),
    ],
)
def test_a_break_in_a_route_is_found(place, change, report):
    found = openapi_breaks(specs.openapi(), changed(specs.openapi(), place, change))
    assert any(report in each for each in found), found


@pytest.mark.parametrize(
    ("place", "change"),
    [
        ("paths /v1/new", {}),
        (f"{ACT} description", "Other words."),
        (f"{ACT} security", [{"bearer": ["read"]}]),
        (f"{EVENTS} parameters", plus({"name": "new", "in": "query", "schema": TEXT})),
        (f"{EVENTS} parameters 3 schema maximum", 5000),
        (f"{NEW_MATCH} properties new", TEXT),
        (f"{NEW_MATCH} properties game enum", plus("liars_dice")),
        (f"{NEW_MATCH} required", less_first),
        (f"{STATE} properties new", TEXT),
        (f"{STATE} properties status x-extensible-enum", plus("paused")),
        (f"{STATE} properties table anyOf", plus({"type": "object", "properties": {"bid": TEXT}})),
        (f"{STATE} properties secret", TEXT),
    ],
)
def test_growth_is_no_break(place, change):
    assert openapi_breaks(specs.openapi(), changed(specs.openapi(), place, change)) == []


def test_a_renamed_schema_is_found():
    renamed = json.loads(json.dumps(specs.openapi()).replace('State"', 'Position"'))
    assert openapi_breaks(specs.openapi(), renamed) == ["schema State: is gone"]


@pytest.mark.parametrize(
    ("place", "change", "report"),
    [
        ("operations receive_ping", GONE, "receive_ping: is gone"),
        ("operations receive_ping reply messages", less_first, "receive_ping: has another reply"),
        ("channels socket address", "/v2/ws", "the socket has moved"),
        (f"{SCHEMAS} Subscribe required", plus("after"), "after is now required"),
        (f"{SCHEMAS} Hello properties type const", "hi", "type has other values"),
        (f"{SCHEMAS} OkPush properties type const", "done", "type has other values"),
        (f"{SCHEMAS} Seat properties total", GONE, "send_update: payload.state.seats[].total"),
    ],
)
def test_a_break_in_a_message_is_found(place, change, report):
    found = asyncapi_breaks(specs.asyncapi(), changed(specs.asyncapi(), place, change))
    assert any(report in each for each in found), found


async def awaited(game, seats=2, *, rated=False): ...


@pytest.mark.parametrize(
    ("now", "report"),
    [
        (lambda game, seats=2, level=None, *, rated=False, clock=None: None, None),
        (lambda game="farkle", seats=2, rated=False: None, None),
        (lambda name, seats=2, *, rated=False: None, "game is gone"),
        (lambda game, level=None, seats=2, *, rated=False: None, "other arguments by position"),
        (lambda game, *, seats=2, rated=False: None, "other arguments by position"),
        (lambda game, seats, *, rated=False: None, "seats has lost its default"),
        (lambda game, seats=2, *, rated=True: None, "rated has lost its default"),
        (lambda game, seats=2, *, rated=False, clock: None, "now needs clock"),
        (awaited, "awaited differently"),
    ],
)
def test_a_signature_may_only_grow(now, report):
    before = {"create": signature_of(lambda game, seats=2, *, rated=False: None)}
    found = surface_breaks(before, {"create": signature_of(now)})
    assert any(report in each for each in found) if report else found == []


def test_a_lost_flag_command_setting_or_sdk_name_is_found():
    before = surface()
    after = copy.deepcopy(before)
    del after["dicehall serve"]["defaults"]["--bus"]
    lost = [
        "DICEHALL_PORT",
        "dicehall verify",
        "javascript Dicehall.play",
        "python Client.matches.create",
        "python State.seq",
    ]
    for name in lost:
        del after[name]
    expected = ["dicehall serve: --bus is gone", *(f"{name}: is gone" for name in lost)]
    assert sorted(surface_breaks(before, after)) == sorted(expected)


@pytest.mark.parametrize(
    ("values", "reports"),
    [([0, 500], []), ([-50], ["minimum"]), ([2050], ["maximum"]), ([25], ["multipleOf"])],
)
def test_a_list_of_numbers_may_become_a_range_that_holds_them_all(values, reports):
    today, listed = specs.openapi(), {"type": "integer", "enum": values}
    before = changed(today, f"{SCHEMAS} FarkleOptions properties entry", listed)
    assert sorted({each.split()[-1] for each in openapi_breaks(before, today)}) == reports
