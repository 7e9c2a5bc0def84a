"""The AsyncAPI 3 document. As that standard has it, `send` and `receive` are the server's."""

import importlib
import inspect
import pkgutil
from typing import get_args
from urllib.parse import urlsplit

from dicehall import __version__
from dicehall.api import models
from dicehall.api.models.pushes import EventsPush
from dicehall.api.socket.messages import Message
from dicehall.api.socket.transport import PATH
from dicehall.api.specs import examples
from dicehall.api.specs.openapi import LICENSE, first_sentence
from dicehall.api.specs.schemas import Model, Schemas
from dicehall.games.base import Json
from dicehall.registry import cache_until_registration

_INTRODUCTION = """\
One socket carries any number of matches. Each message is one JSON text frame of at most 64 KiB,
and those about one match are handled in order. Say `hello` first. Give a message an `id` to have
it answered. Ignore the messages, fields and events that you do not know.

| Close code | Cause | What to do |
|---|---|---|
| 1008 | The `hello` failed or never came, or the token is no longer good | Mend the token |
| 1009 | A message was too large | Send less |
| 1012 | The server is restarting | Reconnect, and `subscribe` with `after` |
| 1013 | You read too slowly, or the server cannot take you just now | The same |

A link that drops without a code is resumed in the same way.
"""

_CHANNEL = "#/channels/socket"
_REPLIES = {"hello": "WelcomePush", "ping": "PongPush"}


def asyncapi(server_url: str = "http://127.0.0.1:8000") -> Json:
    address = urlsplit(server_url)
    server = {"host": address.netloc, "protocol": address.scheme.replace("http", "ws")}
    if address.path:
        server["pathname"] = address.path
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Dicehall's WebSocket",
            "version": __version__,
            "description": _INTRODUCTION,
            "license": LICENSE,
        },
        "defaultContentType": "application/json",
        "servers": {"dicehall": server},
        **_conversation(),
    }


def pushes() -> list[Model]:
    """Every model named `...Push`, those of the socket itself first."""
    names = sorted(each.name for each in pkgutil.iter_modules(models.__path__))
    modules = [importlib.import_module(f"{models.__name__}.{name}") for name in ["pushes", *names]]
    found = (
        model for each in modules for name, model in vars(each).items() if name.endswith("Push")
    )
    return list(dict.fromkeys(found))


@cache_until_registration
def _conversation() -> Json:
    received, sent = get_args(Message), pushes()
    schemas = Schemas(received, sent)
    for schema in schemas.components.values():
        for part in (schema, *schema.get("properties", {}).values()):
            part.pop("discriminator", None)  # OpenAPI's form; `oneOf` and `const` say it all
    messages = {model.__name__: _message(model, schemas) for model in (*received, *sent)}
    channel = {
        "address": PATH,
        "description": "The one WebSocket.",
        "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
    }
    return {
        "channels": {"socket": channel},
        "operations": {
            f"{action}_{_name_of(model)}": _operation(action, model)
            for action, group in (("receive", received), ("send", sent))
            for model in group
        },
        "components": {"messages": messages, "schemas": schemas.components},
    }


def _type_of(model: Model) -> str:
    return str(get_args(model.model_fields["type"].annotation)[0])


def _name_of(model: Model) -> str:
    return "update_without_state" if model is EventsPush else _type_of(model)


def _message(model: Model, schemas: Schemas) -> Json:
    message: Json = {
        "name": _name_of(model),
        "description": inspect.getdoc(model),
        "payload": schemas.reference(model),
    }
    if "id" in model.model_fields:
        message["correlationId"] = {"location": "$message.payload#/id"}
    if example := examples.of_message(model.__name__):
        message["examples"] = [{"payload": example}]
    return message


def _operation(action: str, model: Model) -> Json:
    summary = first_sentence(inspect.getdoc(model) or "")
    operation = {"action": action, "summary": summary, **_on_channel(model.__name__)}
    if action == "receive":
        operation["reply"] = _on_channel(_REPLIES.get(_type_of(model), "OkPush"), "ErrorPush")
    return operation


def _on_channel(*names: str) -> Json:
    messages = [{"$ref": f"{_CHANNEL}/messages/{name}"} for name in names]
    return {"channel": {"$ref": _CHANNEL}, "messages": messages}
