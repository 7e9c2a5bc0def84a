"""Reading the JSON Schemas in which the server describes options and settings."""

import json
from dataclasses import dataclass, replace
from typing import Any

from dicehall_client.models.base import Json
from dicehall_client.text import printable


@dataclass(frozen=True)
class SchemaField:
    """One property of a schema: a game's option, or a format's setting."""

    name: str
    title: str
    description: str
    type: str | None
    nullable: bool
    default: Any
    choices: list[Any]
    """Every value that it can take, if those are listed."""
    labels: dict[str, str]
    summary: str | None
    """A few words with `{}` for the value, such as "to {}"."""
    unused_with: str | None = None
    """Another property that, when it is given, takes this one's place."""

    def value_in(self, chosen: Json) -> Any:
        """Its value among those chosen, or else its default."""
        *groups, name = self.name.split(".")
        for group in groups:
            chosen = chosen.get(group) or {}
        return chosen.get(name, self.default)

    def is_used(self, chosen: Json) -> bool:
        return self.unused_with is None or chosen.get(self.unused_with) is None

    def label(self, value: Any) -> str:
        """A value, in words."""
        key = value if isinstance(value, str) else json.dumps(value)
        if key in self.labels:
            return printable(self.labels[key])
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return f"{value:,}"
        return "none" if value is None else printable(key)

    def titled(self, value: Any) -> str:
        return f"{self.title} {self.label(value)}".lower()

    def phrase(self, value: Any) -> str:
        """A value in words that make sense without a heading."""
        if self.summary is None:
            return self.titled(value)
        return printable(self.summary).replace("{}", self.label(value).lower())


def fields_of(schema: Json) -> list[SchemaField]:
    properties = schema.get("properties", {}).items()
    return [_field(name, facts) for name, facts in properties if isinstance(facts, dict)]


def leaves_of(schema: Json, within: str = "") -> list[SchemaField]:
    """As `fields_of`, but an object gives its own properties, named as in `points.pair`."""
    leaves = []
    for field in fields_of(schema):
        facts = schema["properties"][field.name]
        if "properties" in facts:
            leaves += leaves_of(facts, f"{within}{field.name}.")
        else:
            leaves.append(replace(field, name=within + field.name))
    return leaves


def nested(values: Json) -> Json:
    """`{"points.pair": 50}` as `{"points": {"pair": 50}}`."""
    whole: Json = {}
    for path, value in values.items():
        *groups, name = path.split(".")
        within = whole
        for group in groups:
            outer = within.get(group)
            within[group] = dict(outer) if isinstance(outer, dict) else {}
            within = within[group]
        within[name] = value
    return whole


def changed_fields(schema: Json, chosen: Json) -> list[SchemaField]:
    """Those that are in use, and not at their defaults."""
    return [
        it for it in leaves_of(schema) if it.is_used(chosen) and it.value_in(chosen) != it.default
    ]


def changed_values(schema: Json, chosen: Json) -> Json:
    return nested({it.name: it.value_in(chosen) for it in changed_fields(schema, chosen)})


def _field(name: str, facts: Json) -> SchemaField:
    forms = facts.get("anyOf", [])
    others = [form for form in forms if form.get("type") != "null"]
    nullable = len(others) < len(forms)
    if len(others) == 1:
        facts = others[0] | facts
    labels = facts.get("x-labels", {})
    if "x-placeholder" in facts:
        labels = {"null": facts["x-placeholder"], **labels}
    choices = [False, True] if facts.get("type") == "boolean" else facts.get("enum", [])
    return SchemaField(
        name=name,
        title=printable(facts.get("title", name.replace("_", " ").capitalize())),
        description=facts.get("description", ""),
        type=facts.get("type"),
        nullable=nullable,
        default=facts.get("default"),
        choices=[None, *choices] if choices and nullable else choices,
        labels=labels,
        summary=facts.get("x-summary"),
        unused_with=facts.get("x-unused-with"),
    )
