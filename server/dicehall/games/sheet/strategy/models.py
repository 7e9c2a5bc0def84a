"""A sheet game's questions and odds, as the API takes and gives them.

The classes here hold what all sheets share. Each game has subclasses, named after it, which list
its boxes and check its limits.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, create_model, model_validator

from dicehall.games.description import Die
from dicehall.games.sheet import SheetGame
from dicehall.games.strategy import Points, Question, refuse_position
from dicehall.wire import Answer

M = TypeVar("M", bound=BaseModel)

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


class Opponent(BaseModel):
    """The sheet to beat."""

    model_config = ConfigDict(strict=True, extra="forbid")
    most_points: ClassVar[dict[str, int]]

    open: list[str] = Field(description="Their open boxes; none if they have finished.")
    total: Points = Field(description="Their total so far.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        _check_sheet(self.most_points, self.open, self.total)
        return self


class SheetQuestion(Question):
    game: ClassVar[SheetGame]
    most_points: ClassVar[dict[str, int]]
    """The most that each box can hold."""

    objective: Literal["turn", "game", "win"] = Field(
        description="The most points from this turn, the most from all the open boxes, "
        "or the best chance of beating `opponent`."
    )
    open: list[str] | None = Field(default=None, description="The open boxes; by default, all.")
    dice: list[Die] | None = None
    rolls_left: int | None = None
    total: Points = Field(default=0, description="The mover's total so far.")
    opponent: Opponent | None = Field(default=None, description="Needed for objective `win`.")

    @model_validator(mode="after")
    def _possible(self) -> Self:
        game = self.game
        if self.open == []:
            refuse_position("No box is open, so there is no turn left to play.")
        _check_sheet(self.most_points, self.open or game.box_ids, self.total)
        not_rolled = self.rolls_left in (None, game.rolls)
        if self.dice:
            if len(self.dice) != game.dice:
                count = _in_words(game.dice)
                refuse_position(f"{game.name} is played with {count} dice, not {len(self.dice)}.")
            if not_rolled:
                allowed = rerolls_in_words(game)
                refuse_position(f"With `dice` on the table, `rolls_left` must be {allowed}.")
        elif not not_rolled:
            count = _in_words(game.rolls)
            refuse_position(f"A turn with fewer than {count} rolls left has `dice` on the table.")
        if self.objective == "win" and self.opponent is None:
            refuse_position("Objective `win` needs an `opponent`, with their open boxes and total.")
        return self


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
    """The points that it is worth as the last open box."""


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


def question_model(game: SheetGame, most_points: dict[str, int]) -> type[SheetQuestion]:
    boxes = _list_of(_one_of(game.box_ids))
    opponent = _narrowed(Opponent, game.schema_name("Opponent"), Opponent.__doc__, open=boxes)
    about_dice = f"The {_in_words(game.dice)} dice; absent or empty before the turn's first roll."
    about_rolls = f"{rerolls_in_words(game)}. Needed with `dice`."
    example: Any = {"objective": "game", "dice": list(game.sample), "rolls_left": game.rolls - 1}
    model = _narrowed(
        SheetQuestion,
        game.schema_name("Question"),
        f"A position in {game.name}.",
        ConfigDict(json_schema_extra={"examples": [example]}),
        open=boxes | None,
        dice=(list[Die] | None, Field(default=None, description=about_dice)),
        rolls_left=(int | None, Field(default=None, ge=0, le=game.rolls, description=about_rolls)),
        opponent=opponent | None,
    )
    model.game = game
    model.most_points = opponent.most_points = most_points
    return model


def odds_model(game: SheetGame) -> type[SheetOdds]:
    box = _narrowed(
        BoxOdds, game.schema_name("BoxOdds"), BoxOdds.__doc__, box=_one_of(game.box_ids)
    )
    name, about = game.schema_name("Odds"), f"The odds of {game.name}."
    return _narrowed(SheetOdds, name, about, game=_one_of((game.id,)), boxes=_list_of(box))


def rerolls_in_words(game: SheetGame) -> str:
    """The numbers of rolls that can be left once there are dice on the table, as `0, 1 or 2`."""
    *fewer, most = map(str, range(game.rolls))
    return f"{', '.join(fewer)} or {most}" if fewer else most


def _narrowed(
    base: type[M], name: str, about: str | None, config: ConfigDict | None = None, **types: Any
) -> type[M]:
    """A subclass with narrower fields. One given as a type alone keeps its description."""
    fields: dict[str, Any] = {
        field: kind if isinstance(kind, tuple) else (kind, base.model_fields[field])
        for field, kind in types.items()
    }
    return create_model(name, __base__=base, __doc__=about, __config__=config, **fields)


def _one_of(values: tuple[str, ...]) -> Any:
    return Literal[values]


def _list_of(item: Any) -> Any:
    return list[item]


def _in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _check_sheet(most_points: dict[str, int], open_boxes: Sequence[str], total: int) -> None:
    if len(set(open_boxes)) != len(open_boxes):
        refuse_position("`open` names a box twice.")
    most = sum(points for box, points in most_points.items() if box not in open_boxes)
    if total > most:
        refuse_position(
            f"The filled boxes hold at most {most} points, so the total cannot be {total}."
        )
