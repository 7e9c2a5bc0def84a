"""Ties `options` and `table` to `game`, so that a generated client can narrow them by it."""

from collections.abc import Callable
from typing import Any

from pydantic.alias_generators import to_pascal

from dicehall.api.specs.keywords import KNOWN_VALUES, SCHEMAS
from dicehall.games import GAMES
from dicehall.games.base import Game, Json

SETUP, STATE = "GameSetup", "GamePlay"

_KEPT_IN_ANSWERS = ("type", "description", "properties", "anyOf")


def tie_to_games(answers: dict[str, Json]) -> None:
    """Add to each of these schemas that has a game and its options a choice between the games.

    The choice goes under `allOf`. There openapi-typescript narrows by it, while Java's generator
    still makes one plain class, which reads a game that it does not know like any other.
    """
    added: dict[str, Json] = {}
    for schema in answers.values():
        required = set(schema.get("required", ()))
        if {"game", "options"} <= required:
            union, fields = (STATE, _state) if "table" in required else (SETUP, _setup)
            added |= _union(union, fields)
            schema["allOf"] = [{"oneOf": added[union]["oneOf"]}]
    for game in GAMES.values() if added else ():
        options = _opened(game.options.model_json_schema())
        added[_options_name(game)] = {**options, "description": f"The options of {game.name}."}
    if shared := added.keys() & answers.keys():
        raise TypeError(f"These names are kept for the games' schemas: {sorted(shared)}")
    answers |= added


def _union(name: str, fields: Callable[[Game[Any, Any]], Json]) -> dict[str, Json]:
    """A schema for each game, one for any other game, and the choice between them all."""
    names = {game: to_pascal(game) + name for game in GAMES}
    members = {
        names[game.id]: _member(
            f"The fields that depend on the game, in {game.name}.",
            {"const": game.id, "description": f"Always `{game.id}`."},
            fields(game),
        )
        for game in GAMES.values()
    }
    members[f"Unknown{name}"] = _member(
        "A game that is newer than your client.",
        {
            "not": {"anyOf": [{"const": game} for game in GAMES]},
            "description": "None of the games that this document lists.",
        },
        {},
    )
    choices = [{"$ref": SCHEMAS + member} for member in members]
    mapping = {game: SCHEMAS + member for game, member in names.items()}
    # openapi-typescript tells the unknown game from the others only if a discriminator lists it,
    # and misreads one that is under `allOf`. So the choice has a schema of its own as well.
    union = {
        "description": "The fields that depend on the game, told apart by `game`.",
        "oneOf": choices,
        "anyOf": choices,
        "discriminator": {"propertyName": "game", "mapping": mapping},
    }
    return {**members, name: union}


def _member(description: str, tag: Json, fields: Json) -> Json:
    properties = {"game": {"type": "string", **tag}, **fields}
    return {
        "type": "object",
        "description": description,
        "properties": properties,
        "required": list(properties),
    }


def _setup(game: Game[Any, Any]) -> Json:
    about = "Whatever was stored by an earlier release lacks the options that came later."
    return {"options": {"$ref": SCHEMAS + _options_name(game), "description": about}}


def _state(game: Game[Any, Any]) -> Json:
    options: Json = {"$ref": SCHEMAS + _options_name(game)}
    if every_option := list(game.options.model_fields):
        options = {"allOf": [options], "required": every_option}
    return {
        "options": {**options, "description": "Every option, with the defaults filled in."},
        "table": {
            "$ref": SCHEMAS + game.table_model.__name__,
            "description": "The game's own state.",
        },
    }


def _options_name(game: Game[Any, Any]) -> str:
    return f"{to_pascal(game.id)}ChosenOptions"


def _opened(schema: Json, root: Json | None = None) -> Json:
    """A request's schema as an answer's: with no bounds, and open to new fields and values."""
    root = root or schema
    if reference := schema.get("$ref"):
        schema = {**root["$defs"][reference.rpartition("/")[2]], **schema}
    opened = {key: schema[key] for key in _KEPT_IN_ANSWERS if key in schema}
    if "enum" in schema:
        opened[KNOWN_VALUES] = schema["enum"]
    if "title" in schema:
        opened.setdefault("description", f"{schema['title']}.")
    if "items" in schema:
        opened["items"] = _opened(schema["items"], root)
    if "anyOf" in schema:
        opened["anyOf"] = [_opened(each, root) for each in schema["anyOf"]]
    if "properties" in schema:
        fields = schema["properties"].items()
        opened["properties"] = {name: _opened(each, root) for name, each in fields}
    return opened
