"""What the command line takes and prints for Farkle."""

from typing import Literal

from dicehall.games.base import Json
from dicehall.games.farkle import FarkleOptions
from dicehall.games.strategy import Figure, Flag

FLAGS = (
    Flag(
        "objective",
        Literal["turn", "win"],
        "turn",
        "The most points this turn, or the best chance with two seats.",
    ),
    Flag("turn_points", int, 0, "The points set aside before this throw."),
    Flag("total", int | None, None, "Your total; 0 is not yet on the board.", field="totals"),
    Flag("opponent_total", int, 0, "For `win`: their total.", field="totals"),
)


def question_fields(dice: list[int], flags: Json, options: FarkleOptions) -> Json:
    no_totals = flags["total"] is None and flags["objective"] == "turn"
    return {
        "objective": flags["objective"],
        "options": options,
        "dice": dice,
        "turn_points": flags["turn_points"],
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
