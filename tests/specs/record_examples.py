"""`python -m tests.specs.record_examples` renews the specifications' examples."""

import asyncio
import json
import tempfile

import httpx

from dicehall.api.socket.messages import MESSAGE
from dicehall.api.specs import examples
from tests.support.conformance import message_name, operation_for
from tests.support.servers import Clock, Server
from tests.support.tour import take_tour, watching

_LONGEST_LIST = 3
_STAND_INS = {
    "token": "TOKEN",
    "claim_code": "CODE",
    "claim_url": "https://dice.example/claim#CODE",
}
_DOCUMENTS = {
    "get_openapi": {"openapi": "3.1.0", "info": {"title": "Dicehall"}},
    "get_asyncapi": {"asyncapi": "3.0.0", "info": {"title": "Dicehall's WebSocket"}},
}


def first_of_each(seen, sent):
    """The first successful exchange of each operation, and the first message of each kind."""
    operations, messages = {}, {}
    for message in sent:
        messages.setdefault(type(MESSAGE.validate_python(message)).__name__, message)
    for each in seen:
        if not isinstance(each, httpx.Response):
            known = messages.get(message_name(each))
            if known is None or (each.get("events") and not known.get("events")):
                messages[message_name(each)] = each
        elif each.is_success:
            name = operation_for(each.request.method, each.url.path)[0]["operationId"]
            operations.setdefault(name, _exchange(name, each))
    return {
        "operations": dict(sorted(operations.items())),
        "messages": dict(sorted(messages.items())),
    }


def _exchange(name, response):
    exchange = {}
    if body := response.request.content.decode():
        is_json = response.request.headers.get("content-type") == "application/json"
        exchange["request"] = json.loads(body) if is_json else body
    if response.headers.get("content-type") == "application/json":
        exchange["answer"] = _DOCUMENTS.get(name) or response.json()
    if name in ("preview_claim", "claim_entry"):
        exchange["request"]["code"] = _STAND_INS["claim_code"]
    return exchange


def _fit_to_show(value):
    """Without secrets, and with long lists of objects cut short."""
    if isinstance(value, dict):
        return {k: (v and _STAND_INS.get(k)) or _fit_to_show(v) for k, v in value.items()}
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return [_fit_to_show(each) for each in value[:_LONGEST_LIST]]
    return value


def write(seen, sent):
    """One example to a line, so that a change shows as what it is."""
    sections = [
        f'"{section}": {{\n'
        + ",\n".join(f'"{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in found.items())
        + "\n}"
        for section, found in _fit_to_show(first_of_each(seen, sent)).items()
    ]
    examples.FILE.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")


async def main():
    with tempfile.TemporaryDirectory() as folder, watching() as seen:
        server = Server(Clock(), None, database=f"sqlite:///{folder}/tour.db", cache_dir=folder)
        try:
            tour = await take_tour(await server.start())
        finally:
            await server.close()
    write(seen, tour.sent)


if __name__ == "__main__":
    asyncio.run(main())
