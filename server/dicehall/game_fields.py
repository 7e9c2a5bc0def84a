"""Fields of requests and answers whose values come from the registered games."""

from typing import Annotated, Any

from pydantic import GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, core_schema

from dicehall.games import GAMES
from dicehall.registry import OneOf, cache_until_registration
from dicehall.wire import Answer

DEFAULT_GAME = next(iter(GAMES))


@cache_until_registration
def _box_ids() -> dict[str, None]:
    return dict.fromkeys(box for game in GAMES.values() for box in game.box_ids)


class UnknownTable(Answer):
    """The table of a game that is newer than your client."""

    dice: list[int]
    """The dice on the table, which every game has."""


class _AnyTable:
    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        tables = [game.table_model.__pydantic_core_schema__ for game in GAMES.values()]
        return handler(core_schema.union_schema([*tables, UnknownTable.__pydantic_core_schema__]))


GameId = Annotated[str, OneOf(GAMES.keys)]
BoxId = Annotated[str, OneOf(_box_ids)]
Table = Annotated[dict[str, Any], _AnyTable()]
