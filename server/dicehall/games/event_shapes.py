"""The fields of each type of event, gathered from all the registered games."""

from typing import Any, NamedTuple, NotRequired, get_args, get_origin, get_type_hints

from dicehall.games import GAMES
from dicehall.games.events import COMMON
from dicehall.registry import cache_until_registration


class Shape(NamedTuple):
    description: str
    fields: dict[str, Any]
    """Annotations, apart from `type`."""
    required: frozenset[str]
    """The fields that it has in every game."""


@cache_until_registration
def event_shapes() -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    own = (event for game in GAMES.values() for event in game.events)
    for event in dict.fromkeys((*COMMON, *own)):
        hints = get_type_hints(event, include_extras=True)
        (kind,) = get_args(hints.pop("type"))
        optional = {name for name, hint in hints.items() if get_origin(hint) is NotRequired}
        fields = {name: get_args(h)[0] if name in optional else h for name, h in hints.items()}
        shape = Shape(event.__doc__ or "", fields, frozenset(hints.keys() - optional))
        if (known := shapes.get(kind)) is not None:
            shape = Shape(known.description, fields | known.fields, known.required & shape.required)
        shapes[kind] = shape
    return shapes
