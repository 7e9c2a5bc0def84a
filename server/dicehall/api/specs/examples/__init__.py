"""Real exchanges with a server, as `python -m tests.specs.record_examples` recorded them.

`routes/` has a file for each module of routes and for each game's own routes. `messages/` has one
for each socket message.
"""

from functools import cache
from pathlib import Path

import orjson

from dicehall.games.base import Json

FOLDER = Path(__file__).parent


@cache
def _recorded(section: str) -> dict[str, Json]:
    files = sorted((FOLDER / section).glob("*.json"))
    return {name: each for file in files for name, each in orjson.loads(file.read_bytes()).items()}


def of_operation(operation_id: str) -> Json:
    """Its `request` and its `answer`, where it has them."""
    return _recorded("routes").get(operation_id, {})


def of_message(name: str) -> Json | None:
    return _recorded("messages").get(name)
