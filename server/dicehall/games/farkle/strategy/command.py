"""What the command line takes and prints for Farkle."""

from typing import Literal

from dicehall.games.base import Json
from dicehall.games.farkle import FarkleOptions
from dicehall.games.strategy import Figure, Flag

FLAGS = (
    Flag(
        "objective",
        Literal["turn", "win", "game"],
        "turn",
        "The most points this turn, the best chance with two seats, or the most points in --turns.",
    ),
    Flag("turn_points", int, 0, "The points set aside before this throw."),
    Flag("total", int | None, None, "Your total; 0 is not yet on the board.", field="totals"),
    Flag("opponent_total", int, 0, "For `win`: their total.", field="totals"),
    Flag("on_board", bool | None, None, "Whether you have banked, if a penalty leaves a doubt."),
    Flag("turns_left", int | None, None, "With --turns: those left, this one included."),
    Flag("farkles", int, 0, "Your farkles in a row so far."),
    Flag("moves_second", bool, False, "For `win`: whether they began the game."),
)


def question_fields(dice: list[int], flags: Json, options: FarkleOptions) -> Json:
    no_totals = flags["total"] is None and flags["objective"] != "win"
    return {
        "options": options,
        "dice": dice,
        **{flag.name: flags[flag.name] for flag in FLAGS if flag.field is None},
        "totals": None if no_totals else [flags["total"] or 0, flags["opponent_total"]],
    }


def odds_figures(odds: Json) -> list[Figure]:
    tables = odds["tables"]
    names = [table["table"] for table in tables]
    risks = [
        [
            str(risk["dice"]),
            f"{risk['farkles']:,} of {risk['rolls']:,}",
            f"{risk['chance']:.2%}",
            *(f"{table['bank_from'][index]:,}" for table in tables),
        ]
        for index, risk in enumerate(odds["risks"])
    ]
    values = [
        ["Points a turn, on the board", *(f"{table['turn_value']:.6f}" for table in tables)],
        ["Points a turn, before entry", *(f"{table['entry_turn_value']:.3f}" for table in tables)],
        ["Chance, first to move", *(f"{table['first_to_move']:.6f}" for table in tables)],
    ]
    for row in zip(*(table["positions"] for table in tables), strict=True):
        label = "Chance, to move at {:,} against {:,}".format(*row[0]["totals"])
        values.append([label, *(f"{position['chance']:.6f}" for position in row)])
    return [
        Figure(
            "The risk of rolling on, and the points from which objective `turn` banks instead:",
            ["Dice", "Rolls that farkle", "Risk", *names],
            risks,
        ),
        Figure("With the default straight, entry and target:", ["Value", *names], values),
    ]
