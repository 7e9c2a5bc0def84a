"""Real exchanges with a server, as `python -m tests.specs.record_examples` noted them down."""

from functools import cache
from pathlib import Path

import orjson

from dicehall.games.base import Json

FILE = Path(__file__).with_name("examples.json")


@cache
def _recorded() -> dict[str, dict[str, Json]]:
    return dict(orjson.loads(FILE.read_bytes()))


def of_operation(operation_id: str) -> Json:
    """Its `request` and its `answer`, where it has them."""
    return _recorded()["operations"].get(operation_id, {})


def of_message(name: str) -> Json | None:
    return _recorded()["messages"].get(name)
