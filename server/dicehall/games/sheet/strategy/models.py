"""A sheet game's odds, as the API gives them, and how a model is narrowed to one game."""

from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict

from dicehall.games.sheet import SheetGame
from dicehall.wire import Answer, derive_model

M = TypeVar("M", bound=BaseModel)


class BoxOdds(Answer):
    """The odds of one box."""

    box: str
    """Its name."""
    rolls: int
    """How many of all the rolls score in it."""
    chance: float
    """The chance that one roll scores in it."""
    after_turn: float
    """The chance that it scores at the end of a turn by objective `turn`, with every box open."""
    alone: float
    """The points that it is worth as the last open box, when the others hold 0."""


class SheetOdds(Answer):
    game: str
    """The game."""
    rolls: int
    """How many ways the dice can fall."""
    boxes: list[BoxOdds]
    """In sheet order."""
    turn_value: float
    """The points of a turn with every box open, by objective `turn`."""
    game_value: float
    """The points of an empty sheet, by objective `game`."""
    game_deviation: float
    """Their standard deviation."""


def odds_model(game: SheetGame) -> type[SheetOdds]:
    box = narrowed(BoxOdds, game.schema_name("BoxOdds"), BoxOdds.__doc__, box=one_of(game.box_ids))
    name, about = game.schema_name("Odds"), f"The odds of {game.name}."
    return narrowed(SheetOdds, name, about, game=one_of((game.id,)), boxes=list_of(box))


def narrowed(
    base: type[M], name: str, about: str | None, config: ConfigDict | None = None, **types: Any
) -> type[M]:
    """A subclass with narrower fields. One given as a type alone keeps its description."""
    fields: dict[str, Any] = {
        field: kind if isinstance(kind, tuple) else (kind, base.model_fields[field])
        for field, kind in types.items()
    }
    return derive_model(name, base, about, config, **fields)


def one_of(values: tuple[str, ...]) -> Any:
    return Literal[values]


def list_of(item: Any) -> Any:
    return list[item]
