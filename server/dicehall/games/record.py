"""The layout of an exported record, for reading one that cannot be trusted."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from dicehall.games.event_shapes import event_shapes
from dicehall.registry import cache_until_registration

FORMAT = 1

Hex32 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class _Part(BaseModel):
    # Unknown fields are ignored, so that a later release can add some.
    model_config = ConfigDict(strict=True)


class RecordSeat(_Part):
    kind: str
    account_id: str | None = None
    total: int | None = None
    left: bool | None = None


class EventHeading(_Part):
    seq: int
    type: str


@cache_until_registration
def event_readers() -> dict[str, type[BaseModel]]:
    """A model for each type of event that this version knows."""
    readers: dict[str, type[BaseModel]] = {}
    for kind, (_, hints, required) in event_shapes().items():
        fields: dict[str, Any] = {
            name: (hint, ...) if name in required else (hint | None, None)
            for name, hint in hints.items()
        }
        readers[kind] = create_model(kind, __base__=EventHeading, **fields)
    return readers


class Record(_Part):
    game: str
    kind: str | None = None
    options: dict[str, Any]
    seats: list[RecordSeat]
    commitment: Hex32
    secret: Hex32 | None
    events: list[Any]
