"""The house rules that a Farkle match can choose."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, WithJsonSchema, field_validator, model_serializer

from dicehall.games.base import Options
from dicehall.games.farkle.combinations import STEP, Scoring, scoring_table
from dicehall.games.farkle.progress import highest_penalty


def _points(default: int | None, most: int, title: str, description: str, **extra: Any) -> Any:
    return Field(
        default=default,
        ge=0,
        le=most,
        multiple_of=STEP,
        title=title,
        description=description,
        json_schema_extra={f"x-{name}": value for name, value in extra.items()},
    )


def _combination(title: str, description: str) -> Any:
    return _points(
        None, 10_000, title, description, labels={"0": "No combination"}, placeholder="As the table"
    )


class CombinationPoints(Options):
    """Points in place of the scoring table's."""

    three_ones: int | None = _combination("Three 1s", "The points for three 1s in one roll.")
    four_alike: int | None = _combination("Four alike", "The points for four of one face.")
    five_alike: int | None = _combination("Five alike", "The points for five of one face.")
    six_alike: int | None = _combination("Six alike", "The points for six of one face.")
    three_pairs: int | None = _combination(
        "Three pairs", "The points for pairs of three different faces."
    )
    four_and_pair: int | None = _combination(
        "Four and a pair", "The points for four of one face and two of another."
    )
    two_triples: int | None = _combination("Two triples", "The points for three each of two faces.")
    five_in_a_row: int | None = _combination(
        "Five in a row", "The points for 1 2 3 4 5 or 2 3 4 5 6, which no table has."
    )

    @model_serializer
    def given(self) -> dict[str, int]:
        return {name: points for name, points in vars(self).items() if points is not None}


class FarkleOptions(Options):
    """Farkle's house rules."""

    # Every move asks for `scoring`. A slot, unlike a cached property, does not pass to a copy.
    __slots__ = ("_scoring",)

    table: Literal["common", "box", "doubling", "adding"] = Field(
        default="common",
        title="Scoring table",
        description="How dice alike score. Common gives 1,000, 2,000 and 3,000 for four, five and "
        "six alike. Box is the same, but three 1s are 300. Doubling gives 2, 4 and 8 times the "
        "triple, and Adding 2, 3 and 4 times.",
        json_schema_extra={
            "x-labels": {
                "common": "Common",
                "box": "Box",
                "doubling": "Doubling",
                "adding": "Adding",
            },
            "x-summary": "{} table",
        },
    )
    straight: int = _points(
        1500, 5000, "Straight", "The points for 1 2 3 4 5 6.", labels={"0": "No combination"}
    )
    entry: int = _points(
        500, 2000, "Entry score", "The least that a seat's first bank may be.", labels={"0": "None"}
    )
    target: int = Field(
        default=10_000,
        ge=1000,
        le=20_000,
        multiple_of=STEP,
        title="Target",
        description="The total that brings the game to its end.",
        json_schema_extra={"x-summary": "to {}", "x-unused-with": "turns"},
    )
    ending: Literal["last_turn_each", "equal_turns", "at_once"] = Field(
        default="last_turn_each",
        title="Ending",
        description="Who still has a turn after someone banks the target.",
        json_schema_extra={
            "x-labels": {
                "last_turn_each": "Everyone else has one last turn",
                "equal_turns": "Those who have had fewer turns have one more",
                "at_once": "The game ends at once",
            },
            "x-unused-with": "turns",
        },
    )
    turns: int | None = Field(
        default=None,
        ge=1,
        le=50,
        title="Number of turns",
        description="Each seat has this many turns, and the highest total wins. "
        "The target and the ending are then not used.",
        json_schema_extra={"x-summary": "{} turns each", "x-placeholder": "Play to the target"},
    )
    minimum_bank: int = _points(
        0, 1000, "Minimum bank", "The least that any bank may be.", labels={"0": "None"}
    )
    hot_dice: Literal["may_roll", "must_roll"] = Field(
        default="may_roll",
        title="Hot dice",
        description="Whether a seat that sets aside all the dice on the table may bank.",
        json_schema_extra={
            "x-labels": {"may_roll": "Roll again or bank", "must_roll": "Must roll again"}
        },
    )
    # The schema is written in place, so that a form need not follow a reference.
    points: Annotated[CombinationPoints, WithJsonSchema(CombinationPoints.model_json_schema())] = (
        Field(
            default=CombinationPoints(),
            title="Points for combinations",
            description="Points in place of the scoring table's. With 0, it is no combination.",
        )
    )
    penalty: int = _points(
        0,
        2000,
        "Three-farkle penalty",
        "The points that a seat loses on its third farkle in a row. Totals may go below zero.",
        labels={"0": "None"},
    )

    @property
    def scoring(self) -> Scoring:
        """All that decides what dice are worth."""
        scoring: Scoring | None = getattr(self, "_scoring", None)
        if scoring is None:
            scoring = scoring_table(self.table, self.straight, **self.points.given())
            object.__setattr__(self, "_scoring", scoring)
        return scoring

    @property
    def must_roll(self) -> bool:
        return self.hot_dice == "must_roll"

    def least_bank(self, on_board: bool) -> int:
        return self.minimum_bank if on_board else max(self.minimum_bank, self.entry)

    @field_validator("penalty")
    @classmethod
    def _leaves_the_target_in_reach(cls, penalty: int, info: ValidationInfo) -> int:
        # `penalty` is the last field, so all the others are here unless one was refused.
        if not penalty or len(info.data) < len(cls.model_fields) - 1 or info.data["turns"]:
            return penalty
        rules = cls.model_construct(**info.data)
        most = highest_penalty(rules.scoring, rules.minimum_bank, rules.must_roll)
        if penalty > most:
            raise ValueError(
                f"With a `minimum_bank` of {rules.minimum_bank}, penalties would take nearly "
                f"all that is banked, and the game might never end. "
                f"Use a `penalty` of at most {most}, or set `turns`."
            )
        return penalty
