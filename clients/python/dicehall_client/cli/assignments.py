"""Reading NAME=VALUE from the command line."""

import json
from collections.abc import Iterable
from typing import Any

from dicehall_client.cli.common import fail


def split(text: str) -> tuple[str, str]:
    """The name, as the API spells it, and what was typed for it."""
    name, equals, value = text.partition("=")
    if not equals:
        fail(f"Write {text!r} as NAME=VALUE.")
    return name.strip().replace("-", "_"), value


def parse(text: str) -> Any:
    """`none`, a number or other JSON; anything else is a word."""
    text = text.strip()
    try:
        return None if text == "none" else int(text) if text.isdecimal() else json.loads(text)
    except ValueError:
        return text


def values(assignments: Iterable[str] | None) -> dict[str, Any]:
    """A dot reaches into an object, as in `points.three_pairs=750`."""
    from dicehall_client.schemas import nested

    return nested({name: parse(text) for name, text in map(split, assignments or ())})
