"""A plugin that holds every answer and push that a test sees against the specifications.

It reads them more strictly than a client should: a field, a value of an open enumeration or an
error code that they do not mention fails the test.
"""

import re
from typing import get_args

import httpx
import jsonschema_rs
import pytest

from dicehall.api import specs
from dicehall.api.socket.messages import Message
from dicehall.api.specs import by_game
from dicehall.api.specs.refusals import CODES
from dicehall.api.specs.schemas import KNOWN_VALUES
from dicehall.registry import cache_until_registration
from tests.support.wire import WITNESSES

FROM_A_PROXY = (502, 504)
MESSAGE_TYPES = [get_args(each.model_fields["type"].annotation)[0] for each in get_args(Message)]


@pytest.fixture(autouse=True)
def conformance():
    """The faults found so far. They fail the test at its end, where nothing can swallow them."""
    found = []

    def witness(seen):
        found.extend(faults_in(seen))

    WITNESSES.append(witness)
    yield found
    WITNESSES.remove(witness)
    assert not found, "Not as the specifications say:\n" + "\n".join(sorted(set(found))[:10])


def faults_in(seen):
    if isinstance(seen, httpx.Response):
        where, text = f"{seen.request.method} {seen.url.path} {seen.status_code}", seen.text
        faults = _in_answer(seen)
    else:
        where, text, faults = f"push {seen.get('type')}", seen, _in_push(seen)
    # Chaos mode sends the unknown on purpose, and all of it is named so.
    return [f"{where}: {fault}" for fault in faults if "chaos_" not in str(text)]


def operation_for(method, path):
    """The operation that serves a request, and the ids in its path; or None twice."""
    for pattern, methods in _routes():
        if (fit := pattern.fullmatch(path)) and method.lower() in methods:
            return methods[method.lower()], fit.groupdict()
    return None, None


def message_name(push):
    stateless = push.get("type") == "update" and "state" not in push
    return _push_names().get("update_without_state" if stateless else push.get("type"))


def mismatches(document, schema, value):
    """How a value departs from a `$ref` to one of a document's schemas."""
    validator = _validator(document, schema["$ref"])
    if validator.is_valid(value):
        return []
    return [_explain(error) for error in validator.iter_errors(value)]


def _in_answer(response):
    method, path = response.request.method, response.url.path
    operation, _ = operation_for(method, path)
    if method in ("HEAD", "OPTIONS") or response.status_code in FROM_A_PROXY:
        return []
    if operation is None:
        return ["no such route"] if path.startswith("/v1/") and response.is_success else []
    if (promised := operation["responses"].get(str(response.status_code))) is None:
        return [f"no such status: {response.text[:200]}"]
    if "$ref" in promised:
        promised = specs.openapi()["components"]["responses"][promised["$ref"].split("/")[-1]]
    faults = [f"no {name}" for name in promised.get("headers", ()) if name not in response.headers]
    if "content" not in promised:
        return [*faults, "a body"] if response.content else faults
    media = response.headers.get("content-type", "").partition(";")[0]
    if media not in promised["content"]:
        return [f"no such type: {media}"]
    if media.endswith("json"):
        body = response.json()
        faults += mismatches("openapi", promised["content"][media]["schema"], body)
        if CODES in promised and body.get("code") not in promised[CODES]:
            faults.append(f"no such error: {body.get('code')}")
    return faults


def _in_push(push):
    if (name := message_name(push)) is None:
        return ["no such message"]
    return mismatches("asyncapi", {"$ref": f"#/components/schemas/{name}"}, push)


def _explain(error):
    # Of the branches of an `anyOf`, the one with the fewest faults is the one that was meant.
    if branches := getattr(error.kind, "context", None):
        deepest = min(branches, key=lambda errors: (-len(errors[0].instance_path), len(errors)))
        return "; ".join(map(_explain, deepest))
    return f"{'.'.join(map(str, error.instance_path))}: {error.message[:200]}"


@cache_until_registration
def _routes():
    paths = sorted(specs.openapi()["paths"].items(), key=lambda item: item[0].count("{"))
    return [(re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", path)), ops) for path, ops in paths]


@cache_until_registration
def _push_names():
    messages = specs.asyncapi()["components"]["messages"]
    return {message["name"]: name for name, message in messages.items() if name.endswith("Push")}


@cache_until_registration
def _closed_schemas(document):
    closed = _closed(getattr(specs, document)()["components"]["schemas"])
    for name, schema in closed.items():
        if name.endswith((by_game.SETUP, by_game.STATE)):  # Each is only a part of an answer.
            schema.pop("additionalProperties", None)
    return closed


@cache_until_registration
def _validator(document, reference):
    schema = {"$ref": reference, "components": {"schemas": _closed_schemas(document)}}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def _closed(node):
    if isinstance(node, list):
        return [_closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {("enum" if key == KNOWN_VALUES else key): _closed(each) for key, each in node.items()}
    return {"additionalProperties": False, **node} if node.get("type") == "object" else node
