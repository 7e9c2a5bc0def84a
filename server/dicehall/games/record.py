"""The layout of an exported record, for reading one that cannot be trusted."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from dicehall.games.dice import SALT_PATTERN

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


class RecordResult(_Part):
    winners: list[int]
    reason: str


class RecordEvent(_Part):
    seq: int
    type: str
    seat: int | None = None
    game: str | None = None
    options: dict[str, Any] | None = None
    seats: list[RecordSeat] | None = None
    commitment: str | None = None
    first_seat: int | None = None
    hold: list[int] | None = None
    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = None
    salt: Annotated[str, Field(pattern=SALT_PATTERN)] | None = None
    replayed: bool = False
    farkle: bool | None = None
    category: str | None = None
    points: int | None = None
    auto: bool = False
    forfeit: bool | None = None
    no_show: bool = False
    ruling: bool = False
    result: RecordResult | None = None
    secret: str | None = None


class Record(_Part):
    game: str
    options: dict[str, Any]
    seats: list[RecordSeat]
    commitment: Hex32
    secret: Hex32 | None
    events: list[Any]
