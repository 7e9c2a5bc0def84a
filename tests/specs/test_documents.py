import json
import re

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator
from starlette.routing import Mount
from typer.testing import CliRunner

from dicehall import cli
from dicehall.api import pages as client_pages
from dicehall.api import specs, web
from dicehall.api.application import build_application
from dicehall.api.socket.handlers import HANDLERS
from dicehall.api.specs.schemas import KNOWN_VALUES, SCHEMAS, TAGGED
from dicehall.errors import Problem
from tests.specs.record_examples import first_of_each
from tests.support.conformance import faults_in, mismatches
from tests.support.pages import run
from tests.support.tour import take_tour, watching

RECORD = (
    "Use it in tests/support/tour/features/, then run `python -m tests.specs.record_examples NAME`."
)


def operations():
    for path, methods in specs.openapi()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


def nodes_of(tree):
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from nodes_of(branch)


def reachable(document, start):
    """The schemas that these lead to, by name."""
    found, waiting = {}, [start]
    while waiting:
        for node in nodes_of(waiting.pop()):
            name = str(node.get("$ref")).removeprefix(SCHEMAS)
            if name in document["components"]["schemas"] and name not in found:
                found[name] = document["components"]["schemas"][name]
                waiting.append(found[name])
    return found


async def test_the_served_openapi_document_is_valid(server):
    document = await server.nobody.get("/v1/openapi.json")
    assert [error.message for error in OpenAPIV31SpecValidator(document).iter_errors()] == []


async def test_the_served_asyncapi_document_is_valid(server, tmp_path):
    document = await server.nobody.get("/v1/asyncapi.json")
    (tmp_path / "served.json").write_text(json.dumps(document))
    document["operations"]["send_update"]["action"] = "publish"
    (tmp_path / "spoiled.json").write_text(json.dumps(document))
    files = (tmp_path / "served.json", tmp_path / "spoiled.json")
    served, spoiled = json.loads(await run("node", "tests/specs/parse_asyncapi.mjs", *files))
    assert served == []
    assert spoiled != []


async def test_the_asyncapi_document_points_at_the_public_address(serve):
    server = await serve(public_url="https://dice.example/club")
    (address,) = (await server.nobody.get("/v1/asyncapi.json"))["servers"].values()
    assert address == {"host": "dice.example", "protocol": "wss", "pathname": "/club"}


@pytest.mark.parametrize("which", ["openapi", "asyncapi"])
def test_the_command_prints_a_document_without_a_server(which):
    printed = CliRunner().invoke(cli.build(), ["spec", which]).output
    assert json.loads(printed) == getattr(specs, which)()


async def test_every_route_that_is_served_is_described(server):
    application = build_application(server.hall)
    while not hasattr(application, "routes"):
        application = application.app
    pages = {route.path for route in (*web.routes(), *client_pages.routes(server.hall))}
    served = {
        (method, route.path)
        for route in application.routes
        if route.path not in pages
        for method in ({"ANY"} if isinstance(route, Mount) else route.methods - {"HEAD"})
    }
    assert served == {(method, path) for method, path, _ in operations()}


def test_every_message_that_is_handled_is_described():
    described = {name for name in specs.asyncapi()["operations"] if name.startswith("receive_")}
    assert described == {f"receive_{name}" for name in ("act", *HANDLERS)}


def test_every_error_is_described():
    def codes(kind):
        return {kind.code}.union(*map(codes, kind.__subclasses__()))

    components = specs.openapi()["components"]
    assert codes(Problem) == set(components["responses"])
    assert codes(Problem) == set(
        components["schemas"]["Problem"]["properties"]["code"][KNOWN_VALUES]
    )


async def test_every_route_and_message_works_as_described(server):
    with watching() as seen:
        tour = await take_tour(server)
    assert [fault for each in seen for fault in faults_in(each)] == []
    used = first_of_each(seen, tour.sent)
    assert set(used["operations"]) == {each["operationId"] for *_, each in operations()}, RECORD
    assert set(used["messages"]) == set(specs.asyncapi()["components"]["messages"]), RECORD


def test_operations_have_unique_ids_and_descriptions():
    ids = [operation["operationId"] for *_, operation in operations()]
    assert len(ids) == len(set(ids))
    undescribed = [
        f"{operation['operationId']} {each.get('name', '')}"
        for *_, operation in operations()
        for each in (operation, *operation.get("parameters", ()))
        if not ("summary" in each if each is operation else each["description"])
    ]
    assert undescribed == []


@pytest.mark.parametrize("which", ["openapi", "asyncapi"])
def test_schemas_have_plain_names_and_descriptions(which):
    schemas = getattr(specs, which)()["components"]["schemas"]
    clashing = [name for name in schemas if not re.fullmatch(r"[A-Z][A-Za-z]+", name)]
    assert clashing == [], "Two models have the same class name."
    undescribed = [
        f"{name} {field}"
        for name, schema in schemas.items()
        for field, about in {"": schema, **schema.get("properties", {})}.items()
        if not re.match(r"(?!So far:|By default `)\S", about.get("description", ""))
    ]
    assert undescribed == []


def test_every_body_has_an_example_that_fits():
    for *_, operation in operations():
        for body in (operation.get("requestBody", {}), next(iter(operation["responses"].values()))):
            if content := body.get("content", {}).get("application/json"):
                assert "example" in content, f"{operation['operationId']}: {RECORD}"
                assert mismatches("openapi", content["schema"], content["example"]) == [], RECORD


def test_every_message_has_an_example_that_fits():
    for name, message in specs.asyncapi()["components"]["messages"].items():
        assert "examples" in message, f"{name}: {RECORD}"
        payload = message["examples"][0]["payload"]
        assert mismatches("asyncapi", message["payload"], payload) == [], RECORD


def test_answers_and_pushes_are_open_to_new_fields_and_values():
    rest, socket = specs.openapi(), specs.asyncapi()
    answers = [rest["components"]["responses"], *(each["responses"] for *_, each in operations())]
    pushes = [m for name, m in socket["components"]["messages"].items() if name.endswith("Push")]
    schemas = {**reachable(rest, answers), **reachable(socket, pushes)}
    assert {"State", "Problem", "UpdatePush", "Standing"} <= set(schemas)
    # An event of any type but those with a schema of their own is an `UnknownEvent`.
    closed = [
        name
        for name, schema in schemas.items()
        for node in nodes_of(schema)
        if ("enum" in node and name != "UnknownEvent")
        or node.get("additionalProperties") is False
        or ("const" in node and not name.endswith(TAGGED))
    ]
    assert closed == []


def test_requests_are_strict():
    rest = specs.openapi()
    schemas = reachable(rest, [each.get("requestBody") for *_, each in operations()])
    assert {schema["additionalProperties"] for schema in schemas.values()} == {False}
    assert schemas["NewMatch"]["properties"]["game"]["enum"] == [
        "poker_dice",
        "farkle",
        "poker_dice_bonus",
        "yatzy",
    ]
