"""How some options differ from a game's usual ones, in the words of their schema."""

from collections.abc import Iterator
from functools import cache

from dicehall.games.base import Json, Options
from dicehall.wire import Answer


class Difference(Answer):
    """An option that is not at its default."""

    option: str
    """Its name. That of an option within another is joined to it by a dot."""
    label: str
    """Its name, for people."""
    value: str
    """What it is, in words."""
    usual: str
    """What it usually is, in words."""


def differences(options: Options) -> list[Difference]:
    schema, usual = _defaults(type(options))
    return list(_compare(schema, schema, options.model_dump(mode="json"), usual, ""))


@cache
def _defaults(model: type[Options]) -> tuple[Json, Json]:
    return model.model_json_schema(), model().model_dump(mode="json")


def _compare(
    root: Json, schema: Json, chosen: Json, usual: Json, within: str
) -> Iterator[Difference]:
    for name, field in schema["properties"].items():
        value, default = (
            chosen.get(name, field.get("default")),
            usual.get(name, field.get("default")),
        )
        if group := _group(root, field):
            yield from _compare(root, group, value or {}, default or {}, f"{within}{name}.")
        elif value != default:
            yield Difference(
                option=within + name,
                label=field["title"],
                value=_in_words(field, value),
                usual=_in_words(field, default),
            )


def _group(root: Json, field: Json) -> Json | None:
    """The schema of an option that is itself a set of options."""
    for choice in (field, *field.get("anyOf", ())):
        if "$ref" in choice:
            choice = root["$defs"][choice["$ref"].rpartition("/")[2]]
        if "properties" in choice:
            return dict(choice)
    return None


def _in_words(field: Json, value: object) -> str:
    if value is None:
        return str(field.get("x-placeholder", "None"))
    if label := field.get("x-labels", {}).get(str(value)):
        return str(label)
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return f"{value:,}" if isinstance(value, int) else str(value)
