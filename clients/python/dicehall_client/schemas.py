"""Reading the JSON Schemas in which the server describes options and settings."""

import json
from dataclasses import dataclass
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
    )
