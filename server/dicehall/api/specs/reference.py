"""The specifications as one page, which needs no script and no other host."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from markdown_it import MarkdownIt

from dicehall.api.specs import asyncapi, openapi
from dicehall.api.specs.schemas import SCHEMAS
from dicehall.games.base import Json
from dicehall.registry import cache_until_registration

_STYLE = Path(__file__).with_name("reference.css").read_text(encoding="utf-8")
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()
POLICY = (
    f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
_SOCKET = {"receive": ("Socket: you send", "send"), "send": ("Socket: you get", "get")}
_BOUNDS = {
    "minimum": "at least {}",
    "maximum": "at most {}",
    "multipleOf": "in steps of {}",
    "maxLength": "up to {} characters",
    "minItems": "{} or more",
    "maxItems": "{} or fewer",
    "format": "{}",
    "default": "by default {}",
}

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dicehall API reference</title><link rel="icon" href="static/icon.svg">
<style>{style}</style></head><body>
<nav aria-label="Contents"><a class="home" href="./">Dicehall</a>{contents}</nav>
<main><h1>API reference <small>{version}</small></h1>{introduction}
<p>For generators: <a href="v1/openapi.json">openapi.json</a> and
<a href="v1/asyncapi.json">asyncapi.json</a>.</p>{sections}</main></body></html>"""


@cache_until_registration
def page() -> str:
    rest, socket = openapi(), asyncapi()
    sections = dict(_sections(rest, socket))
    return _PAGE.format(
        style=_STYLE,
        version=escape(rest["info"]["version"]),
        introduction=_markdown.render(rest["info"]["description"]),
        contents="".join(f'<a href="#{_slug(name)}">{escape(name)}</a>' for name in sections),
        sections="".join(
            f'<section id="{_slug(name)}"><h2>{escape(name)}</h2>{"".join(parts)}</section>'
            for name, parts in sections.items()
        ),
    )


def _sections(rest: Json, socket: Json) -> Iterator[tuple[str, Iterable[str]]]:
    for tag in (each["name"] for each in rest["tags"]):
        yield (
            tag,
            [
                _route(rest, method, path, operation)
                for path, methods in rest["paths"].items()
                for method, operation in methods.items()
                if tag in operation["tags"]
            ],
        )
    yield "Socket", [_markdown.render(socket["info"]["description"])]
    for action, (heading, verb) in _SOCKET.items():
        yield (
            heading,
            [
                _message(socket, verb, name, operation)
                for name, operation in socket["operations"].items()
                if operation["action"] == action
            ],
        )
    yield "Errors", [_errors(rest, rest["components"]["responses"])]
    schemas = {**socket["components"]["schemas"], **rest["components"]["schemas"]}
    yield (
        "Schemas",
        [
            f'<article id="schema-{name}"><h3>{name}</h3>'
            f"{_markdown.render(schema.get('description', ''))}{_fields(schema)}</article>"
            for name, schema in sorted(schemas.items())
        ],
    )


def _route(rest: Json, method: str, path: str, operation: Json) -> str:
    parts = [_markdown.render(operation["description"])]
    if parameters := operation.get("parameters"):
        rows = [
            (_name(p["name"], p.get("required", False), p["in"]), _type(p["schema"]), _text(p))
            for p in parameters
        ]
        parts += ["<h3>Parameters</h3>", _table(("Name", "Type", "Meaning"), rows)]
    if request := operation.get("requestBody"):
        parts += ["<h3>Request</h3>", _contents(rest, request)]
    (status, answer), *refusals = operation["responses"].items()
    parts += [f"<h3>Answer: {status}</h3>", _contents(rest, answer)]
    parts += ["<h3>Errors</h3>", _errors(rest, dict(refusals))]
    return _entry(operation["operationId"], method, path, operation["summary"], parts)


def _message(socket: Json, verb: str, name: str, operation: Json) -> str:
    message = _follow(socket, operation["messages"][0])
    parts = [_markdown.render(message["description"]), _fields(_follow(socket, message["payload"]))]
    parts += [_example(example["payload"]) for example in message.get("examples", ())]
    return _entry(f"socket-{name}", verb, message["name"], operation["summary"], parts)


def _entry(anchor: str, verb: str, name: str, summary: str, parts: Iterable[str]) -> str:
    # The anchor is inside, because browsers open a `details` to reach what a link points at.
    return (
        f'<details><summary><b class="{verb}">{verb.upper()}</b> <code>{escape(name)}</code> '
        f"<span>{_markdown.renderInline(summary)}</span></summary>"
        f'<div id="{anchor}">{"".join(parts)}</div></details>'
    )


def _contents(document: Json, body: Json) -> str:
    return "".join(
        f"<p><code>{escape(media)}</code>: {_type(content['schema'])}</p>"
        + _fields(_follow(document, content["schema"]))
        + (_example(content["example"]) if "example" in content else "")
        if "schema" in content
        else f"<p><code>{escape(media)}</code>: a file</p>"
        for media, content in body.get("content", {}).items()
    )


def _errors(rest: Json, responses: Json) -> str:
    rows = []
    for response in (_follow(rest, each) for each in responses.values()):
        (content,) = response["content"].values()
        sample = _follow(rest, next(iter(content["examples"].values())))["value"]
        rows.append((str(sample["status"]), _markdown.render(response["description"])))
    return _table(("Status", "Code"), rows)


def _fields(schema: Json) -> str:
    rows = [
        (_name(name, name in schema.get("required", ())), _type(field), _text(field))
        for name, field in schema.get("properties", {}).items()
    ]
    return _table(("Field", "Type", "Meaning"), rows) if rows else ""


def _name(name: str, required: bool, place: str = "") -> str:
    notes = ", ".join(filter(None, (place, "" if required else "optional")))
    return f"<code>{escape(name)}</code> <small>{notes}</small>"


def _type(schema: Json) -> str:
    if reference := schema.get("$ref"):
        name = reference.removeprefix(SCHEMAS)
        return f'<a href="#schema-{name}">{name}</a>'
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " or ".join(map(_type, choices))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return " or ".join(f"<code>{escape(str(value))}</code>" for value in values)
    kind = schema.get("type", "anything")
    if "items" in schema:
        kind = f"list of {_type(schema['items'])}"
    elif isinstance(each := schema.get("additionalProperties"), dict):
        kind = f"map to {_type(each)}"
    bounds = ", ".join(
        phrase.format(schema[key])
        for key, phrase in _BOUNDS.items()
        if key in schema and len(str(schema[key])) < 12  # the range of a machine integer is noise
    )
    return f"{kind} <small>({escape(bounds)})</small>" if bounds else str(kind)


def _text(described: Json) -> str:
    return str(_markdown.renderInline(described.get("description", "")))


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _example(value: object) -> str:
    return f"<pre>{escape(value if isinstance(value, str) else _laid_out(value))}</pre>"


def _laid_out(value: object, margin: str = "") -> str:
    """JSON that takes more lines only where one would be too long, so that dice stay in a row."""
    flat = json.dumps(value, ensure_ascii=False)
    if len(margin + flat) <= 76 or not isinstance(value, dict | list):
        return flat
    inner = margin + "  "
    if isinstance(value, dict):
        lines = [f"{inner}{json.dumps(k)}: {_laid_out(v, inner)}" for k, v in value.items()]
    else:
        lines = [inner + _laid_out(each, inner) for each in value]
    return "\n".join((flat[0], ",\n".join(lines), margin + flat[-1]))


def _follow(document: Json, node: Json) -> Json:
    while reference := node.get("$ref"):
        node = document
        for key in reference.split("/")[1:]:
            node = node[key]
    return node


def _slug(heading: str) -> str:
    return heading.lower().replace(":", "").replace(" ", "-")
