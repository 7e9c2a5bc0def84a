"""JSON Schemas of the models, in the shape that suits generated clients."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from dicehall.api.specs import by_game
from dicehall.api.specs.keywords import DEFAULT as DEFAULT
from dicehall.api.specs.keywords import KNOWN_VALUES as KNOWN_VALUES
from dicehall.api.specs.keywords import SCHEMAS as SCHEMAS
from dicehall.games.base import Json

Model = type[BaseModel]

TAGGED = ("Push", "Event", by_game.SETUP, by_game.STATE)
"""Answers whose names end so are told apart by a `type`, or a `game`, that never changes."""


class _Untitled(GenerateJsonSchema):
    """Generators make a type of its own for each field that has a title."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class _Open(_Untitled):
    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        return {"type": super().literal_schema(schema)["type"], KNOWN_VALUES: schema["expected"]}


class Schemas:
    """The schemas of what clients send, which are strict, and of what they get, which are open."""

    def __init__(self, requests: Iterable[Model], answers: Iterable[Model]) -> None:
        self._references: dict[type, Json] = {}
        sent, got = self._generate(requests, _Untitled), self._generate(answers, _Open)
        unions = [each for each in got.values() if "oneOf" in each]
        for union in unions:
            # Written out, the fields beside a union are understood by more tools than a `$ref`.
            beside = got.pop(union.pop("$ref").removeprefix(SCHEMAS))
            union |= beside | union
        by_game.tie_to_games(got)
        if shared := sent.keys() & got.keys():
            raise TypeError(f"A request and an answer cannot share a name: {sorted(shared)}")
        self.components: dict[str, Json] = dict(sorted({**sent, **got}.items()))
        for name, schema in self.components.items():
            for field, about in schema.get("properties", {}).items():
                about.pop("title", None)  # as `_Untitled` does, for those set by hand
                if (
                    field == "type"
                    and name.endswith(TAGGED)
                    and len(about.get(KNOWN_VALUES, ())) == 1
                ):
                    (about["const"],) = about.pop(KNOWN_VALUES)
                if (default := about.pop("default", None)) is not None and name in sent:
                    about[DEFAULT] = default
                if "$ref" in about:  # pydantic drops a description that is the same as its model's
                    model = self.components[about["$ref"].removeprefix(SCHEMAS)]
                    about.setdefault("description", model.get("description"))
                _describe(about)
        for union in unions:
            union["discriminator"] = self._discriminator(union["oneOf"])

    def reference(self, model: Model) -> Json:
        return dict(self._references[model])

    def _discriminator(self, choices: list[Json]) -> Json:
        mapping = {}
        for choice in choices:
            tag = self.components[choice["$ref"].removeprefix(SCHEMAS)]["properties"]["type"]
            if "const" in tag:
                mapping[tag["const"]] = choice["$ref"]
        return {"propertyName": "type", "mapping": mapping}

    def _generate(self, models: Iterable[Model], generator: type[GenerateJsonSchema]) -> Json:
        references, schemas = models_json_schema(
            [(model, "validation") for model in dict.fromkeys(models)],
            ref_template=SCHEMAS + "{model}",
            schema_generator=generator,
        )
        self._references |= {model: reference for (model, _), reference in references.items()}
        return dict(schemas["$defs"])


def query_fields(model: Model) -> Iterable[tuple[str, Json, bool]]:
    """The name and schema of each parameter, and whether it is required."""
    schema = model.model_json_schema(schema_generator=_Untitled)
    for name, field in schema["properties"].items():
        # A query string has no null: a parameter is given or left out.
        if choices := [each for each in field.pop("anyOf", ()) if each != {"type": "null"}]:
            field |= choices[0] if len(choices) == 1 else {"anyOf": choices}
        if field.get("default") is None:
            field.pop("default", None)
        yield name, field, name in schema.get("required", ())


def _describe(field: Json) -> None:
    """Say in words what is in extensions, which most tools do not show."""
    sentences = [field.get("description")]
    if "const" in field and "description" not in field:
        sentences.append(f"Always `{field['const']}`.")
    for part in (field, field.get("items", {}), *field.get("anyOf", ())):
        if known := part.get(KNOWN_VALUES):
            sentences.append(f"So far: {', '.join(f'`{value}`' for value in known)}.")
    if DEFAULT in field:
        sentences.append(f"By default `{json.dumps(field[DEFAULT])}`.")
    field["description"] = " ".join(filter(None, sentences))
