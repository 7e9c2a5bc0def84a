"""`python -m tests.specs.record_examples NAME...` renews some of the specifications' examples."""

import argparse
import asyncio
import json
import tempfile
from collections import defaultdict

import httpx

from dicehall.api import routes, specs
from dicehall.api.socket.messages import MESSAGE
from dicehall.api.specs import examples
from dicehall.games import GAMES
from tests.support.conformance import message_name, operation_for
from tests.support.discovery import modules_of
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
    if name in ("preview_claim", "claim_entry", "reset_password"):
        exchange["request"]["code"] = _STAND_INS["claim_code"]
    if page := {"issue_reset_link": "reset", "issue_hall_invitation": "join"}.get(name):
        exchange["answer"] |= {"code": "CODE", "url": f"https://dice.example/{page}#CODE"}
    if name.startswith("create_") and name.endswith("_webhook"):
        exchange["answer"]["secret"] = "whsec_SECRET"
    return exchange


def _fit_to_show(value):
    """Without secrets, and with long lists of objects cut short."""
    if isinstance(value, dict):
        return {k: (v and _STAND_INS.get(k)) or _fit_to_show(v) for k, v in value.items()}
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return [_fit_to_show(each) for each in value[:_LONGEST_LIST]]
    return value


def expected_files():
    """Each file of examples, with the operation ids or the message that belong in it."""
    groups = defaultdict(list)
    for name, module in modules_of(routes).items():
        if hasattr(module, "routes"):
            groups[name] += module.routes.operations
        if hasattr(module, "game_routes"):
            for game_name, game in GAMES.items():
                groups[game_name] += module.game_routes(game).operations
    paths = specs.openapi()["paths"]
    files = {
        examples.FOLDER / f"routes/{name}.json": sorted(
            paths[each.path][each.method.lower()]["operationId"] for each in operations
        )
        for name, operations in groups.items()
    }
    messages = specs.asyncapi()["components"]["messages"]
    return files | {examples.FOLDER / f"messages/{name}.json": [name] for name in messages}


def write(files, recorded):
    """One example to a line, so that a change shows as what it is."""
    found = _fit_to_show(recorded["operations"] | recorded["messages"])
    if unused := [name for names in files.values() for name in names if name not in found]:
        raise SystemExit(f"Use these in tests/support/tour/features/ first: {', '.join(unused)}.")
    for file, names in files.items():
        lines = (f'"{name}": {json.dumps(found[name], ensure_ascii=False)}' for name in names)
        file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


async def record():
    with tempfile.TemporaryDirectory() as folder, watching() as seen:
        server = Server(Clock(), None, database=f"sqlite:///{folder}/tour.db", cache_dir=folder)
        try:
            tour = await take_tour(await server.start())
        finally:
            await server.close()
    return first_of_each(seen, tour.sent)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help="a module of routes, a game or a message"
    )
    parser.add_argument("--all", action="store_true", help="renew every example")
    arguments, files = parser.parse_args(), expected_files()
    known = [file.stem for file in files]
    names = known if arguments.all else arguments.names
    if not names or not set(names) <= set(known):
        parser.error(f"Pass --all, or some of these names: {', '.join(known)}.")
    write({file: files[file] for file in files if file.stem in names}, asyncio.run(record()))


if __name__ == "__main__":
    main()
