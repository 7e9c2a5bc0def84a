"""The schema of an event: a union by `type`, made from the shapes that the games declare."""

from typing import Annotated, Any, Literal

from pydantic import Field, GetJsonSchemaHandler
from pydantic.alias_generators import to_pascal
from pydantic.fields import FieldInfo
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from dicehall.api.models import Absent
from dicehall.game_fields import BoxId, GameId
from dicehall.games.event_shapes import Shape, event_shapes
from dicehall.registry import cache_until_registration
from dicehall.wire import Answer, Time, derive_model

# Games cannot name the registry that holds them, so they declare these as plain text.
_FROM_THE_REGISTRY = {"game": GameId, "category": BoxId}


class _Logged(Answer):
    seq: int
    """1, 2, 3 and so on, with no gaps."""
    at: Time
    """When it happened."""


class UnknownEvent(_Logged):
    """An event of a type that is newer than your client. Pass over it: it still advances `seq`."""

    type: str
    """None of the types that this document lists."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        described = handler.resolve_ref_schema(handler(schema))
        described["properties"]["type"]["not"] = {"enum": list(event_shapes())}
        return described


class Event(Answer):
    """One entry in a match's log. Which fields it has depends on its `type`."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        every_field, variants = _models()
        union = core_schema.union_schema([each.__pydantic_core_schema__ for each in variants])
        choices = handler(union)["anyOf"]
        # The fields of all types stay beside the union, for tools that do not read unions. The
        # choices are listed twice: openapi-typescript narrows only a `oneOf`, and Java's generator
        # needs an `anyOf`, because it takes every event to fit `UnknownEvent` as well.
        return {
            **handler(every_field.__pydantic_core_schema__),
            "title": cls.__name__,
            "description": cls.__doc__,
            "oneOf": choices,
            "anyOf": choices,
        }


@cache_until_registration
def _models() -> tuple[type[Answer], list[type[Answer]]]:
    shapes = event_shapes()
    variants = [_model(f"{to_pascal(kind)}Event", [kind], shape) for kind, shape in shapes.items()]
    return _model("AnyEvent", list(shapes), _all_fields(shapes)), [*variants, UnknownEvent]


def _all_fields(shapes: dict[str, Shape]) -> Shape:
    fields: dict[str, Any] = {}
    for name in dict.fromkeys(name for shape in shapes.values() for name in shape.fields):
        having = [kind for kind, shape in shapes.items() if name in shape.fields]
        where = Field(description=f"See {', '.join(f'`{kind}`' for kind in having)}.")
        fields[name] = Annotated[shapes[having[0]].fields[name], where]
    return Shape("", fields, frozenset())


def _model(name: str, kinds: list[str], shape: Shape) -> type[Answer]:
    fields: dict[str, Any] = {"type": (Literal[tuple(kinds)], Field(description="What happened."))}
    for field, hint in shape.fields.items():
        description = FieldInfo.from_annotation(hint).description
        hint = _FROM_THE_REGISTRY.get(field, hint)
        if field in shape.required:
            fields[field] = hint, Field(description=description)
        else:
            fields[field] = hint | Absent, Field(default=None, description=description)
    return derive_model(name, _Logged, shape.description, **fields)
