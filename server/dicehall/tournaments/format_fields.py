"""The parts of requests and answers that depend on which formats are registered.

Each asks the registry when it is used, so a format may be registered after this is imported.
"""

from typing import Annotated, Any, Union

from pydantic import BaseModel, Field, GetJsonSchemaHandler
from pydantic.fields import FieldInfo
from pydantic.json_schema import JsonSchemaValue

from dicehall.pairing import FORMATS
from dicehall.registry import OneOf, cache_until_registration
from dicehall.wire import Request, derive_model

FormatId = Annotated[str, OneOf(FORMATS.keys)]


@cache_until_registration
def all_settings(*, limits: bool = True) -> type[BaseModel]:
    """A model of every format's own settings. Answers leave out the limits, which may widen.

    A name that formats share takes what any of them takes, and has the first one's default.
    """
    by_name: dict[str, list[FieldInfo]] = {}
    for format in FORMATS.values():
        for name, setting in format.model_fields.items():
            by_name.setdefault(name, []).append(setting)
    fields: dict[str, Any] = {}
    for name, (first, *others) in by_name.items():
        types = tuple(_type_of(each, limits) for each in (first, *others))
        about = f"{first.description} A setting of {', '.join(formats_with(name))}."
        default = first.get_default(call_default_factory=True)
        fields[name] = (Union[types], Field(default, description=about))  # noqa: UP007
    return derive_model("FormatSettings", Request, None, **fields)


def default_settings() -> dict[str, Any]:
    """What is shown for the settings of the formats that a tournament does not use."""
    return all_settings()().model_dump(mode="json")


def formats_with(setting: str) -> list[str]:
    return [format.id for format in FORMATS.values() if setting in format.model_fields]


def add_to_schema(
    schema: JsonSchemaValue, handler: GetJsonSchemaHandler, *, answer: bool, complete: bool = True
) -> JsonSchemaValue:
    """Add the formats' settings to a model's JSON Schema. A `complete` answer has all of them."""
    model = all_settings(limits=not answer)
    settings = handler.resolve_ref_schema(handler(model.__pydantic_core_schema__))["properties"]
    whole = handler.resolve_ref_schema(schema)
    added = {name: each for name, each in settings.items() if name not in whole["properties"]}
    whole["properties"] |= added
    if not answer:
        whole["additionalProperties"] = False
    elif complete:
        whole["required"] += added
    return schema


def _type_of(setting: FieldInfo, limits: bool) -> Any:
    if limits and setting.metadata:
        return Annotated[setting.annotation, *setting.metadata]
    return setting.annotation
