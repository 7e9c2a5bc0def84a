"""The positions of a sheet game that advice is asked about.

Without bonuses a seat is its open boxes and its total. With them it is its whole sheet. Each game
has subclasses, named after it, which list its boxes.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from dicehall.games.description import Die
from dicehall.games.sheet import BonusSheetGame, SheetGame
from dicehall.games.sheet.boxes import Sheet
from dicehall.games.sheet.strategy.models import list_of, narrowed, one_of
from dicehall.games.strategy import Points, Question, refuse_position

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six")


@cache
def possible_points(game: SheetGame) -> dict[str, set[int]]:
    """All that each box can hold, a time-out's 0 included."""
    rolls = [game.scores(dice) for dice in combinations_with_replacement(range(1, 7), game.dice)]
    as_joker = game.bonuses.joker.points if game.bonuses.joker else {}
    return {box: {0, as_joker.get(box, 0), *(each[box] for each in rolls)} for box in game.box_ids}


class Seat(BaseModel):
    """The sheet to beat."""

    model_config = ConfigDict(strict=True, extra="forbid")
    game: ClassVar[Any]

    def standing(self) -> tuple[Sheet, int]:
        """Its filled boxes and its total. Refuses a seat that no game reaches."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _possible_seat(self) -> Self:
        self.standing()
        return self


class OpenBoxes(Seat):
    open: list[str] | None = Field(default=None, description="The open boxes; by default, all.")
    total: Points = Field(default=0, description="The mover's total so far.")

    def standing(self) -> tuple[Sheet, int]:
        open_boxes = self.game.box_ids if self.open is None else self.open
        if len(set(open_boxes)) != len(open_boxes):
            refuse_position("`open` names a box twice.")
        filled = [box for box in self.game.box_ids if box not in open_boxes]
        most = sum(max(possible_points(self.game)[box]) for box in filled)
        if self.total > most:
            refuse_position(
                f"The filled boxes hold at most {most} points, so the total cannot be {self.total}."
            )
        return dict.fromkeys(filled, 0), self.total


class WholeSheet(Seat):
    game: ClassVar[BonusSheetGame]

    sheet: dict[str, int] = Field(default={}, description="The filled boxes and their points.")
    total: Points | None = Field(
        default=None,
        description="The total so far. By default it is the boxes' points and any upper bonus.",
    )

    def standing(self) -> tuple[Sheet, int]:
        game, sheet, repeat = self.game, self.sheet, self.game.bonuses.repeat
        for box, points in sheet.items():
            if points not in possible_points(game)[box]:
                refuse_position(f"No dice score {points} in `{box}`.")
        shown = sum(sheet.values()) + game.upper_bonus(sheet)
        totals = [shown]
        if repeat and sheet.get(repeat.box):
            totals = [shown + count * repeat.points for count in range(len(sheet))]
        if self.total not in (None, *totals):
            allowed = " or ".join(map(str, totals))
            refuse_position(f"With its bonuses that sheet totals {allowed}, not {self.total}.")
        return sheet, shown if self.total is None else self.total


class SheetQuestion(Seat, Question):
    objective: Literal["turn", "game", "win"] = Field(
        description="The most points from this turn, the most from all the open boxes, "
        "or the best chance of beating `opponent`."
    )
    dice: list[Die] | None = None
    rolls_left: int | None = None
    opponent: Seat | None = Field(default=None, description="Needed for objective `win`.")

    @model_validator(mode="after")
    def _possible_turn(self) -> Self:
        game = self.game
        if len(self.standing()[0]) == len(game.boxes):
            refuse_position("No box is open, so there is no turn left to play.")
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
            what = "sheet" if any(game.bonuses) else "open boxes and total"
            refuse_position(f"Objective `win` needs an `opponent`, with their {what}.")
        return self


class OpenBoxesQuestion(OpenBoxes, SheetQuestion):
    pass


class WholeSheetQuestion(WholeSheet, SheetQuestion):
    pass


def question_model(game: SheetGame) -> type[SheetQuestion]:
    box, name = one_of(game.box_ids), game.schema_name("Opponent")
    base: type[SheetQuestion]
    opponent: type[Seat]
    if any(game.bonuses):
        base, seat = WholeSheetQuestion, {"sheet": _points_by(box)}
        opponent = narrowed(WholeSheet, name, Seat.__doc__, **seat)
    else:
        base, seat = OpenBoxesQuestion, {"open": list_of(box) | None}
        opponent = narrowed(
            OpenBoxes,
            name,
            Seat.__doc__,
            open=(list_of(box), Field(description="Their open boxes; none if they have finished.")),
            total=(Points, Field(description="Their total so far.")),
        )
    about_dice = f"The {_in_words(game.dice)} dice; absent or empty before the turn's first roll."
    about_rolls = f"{rerolls_in_words(game)}. Needed with `dice`."
    example: Any = {"objective": "game", "dice": list(game.sample), "rolls_left": game.rolls - 1}
    model = narrowed(
        base,
        game.schema_name("Question"),
        f"A position in {game.name}.",
        ConfigDict(json_schema_extra={"examples": [example]}),
        **seat,
        dice=(list[Die] | None, Field(default=None, description=about_dice)),
        rolls_left=(int | None, Field(default=None, ge=0, le=game.rolls, description=about_rolls)),
        opponent=opponent | None,
    )
    model.game = opponent.game = game
    return model


def rerolls_in_words(game: SheetGame) -> str:
    """The numbers of rolls that can be left once there are dice on the table, as `0, 1 or 2`."""
    *fewer, most = map(str, range(game.rolls))
    return f"{', '.join(fewer)} or {most}" if fewer else most


def _points_by(box: Any) -> Any:
    return dict[box, Points]


def _in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
