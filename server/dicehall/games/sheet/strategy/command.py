"""What the command line takes and prints for a sheet game."""

from typing import Literal

from dicehall.games.base import Json
from dicehall.games.sheet import SheetGame
from dicehall.games.sheet.strategy.models import rerolls_in_words
from dicehall.games.strategy import Figure, Flag


def flags_of(game: SheetGame) -> tuple[Flag, ...]:
    example = ",".join(dict.fromkeys((game.box_ids[0], game.box_ids[-1])))
    return (
        Flag(
            "objective",
            Literal["turn", "game", "win"],
            "game",
            "The most points this turn, the most in the game, or the best chance.",
        ),
        Flag("rolls_left", int | None, None, f"{rerolls_in_words(game)} (the default)."),
        Flag("open", str | None, None, f"As in `{example}`; by default all.", "BOXES"),
        Flag("total", int, 0, "Your total so far."),
        Flag(
            "opponent_open",
            str | None,
            None,
            "For `win`: their open boxes, `all` or `none`.",
            "BOXES",
        ),
        Flag("opponent_total", int, 0, "For `win`: their total so far."),
    )


def question_fields(game: SheetGame, dice: list[int], flags: Json) -> Json:
    rolls_left, theirs = flags["rolls_left"], flags["opponent_open"]
    fields = {
        "objective": flags["objective"],
        "dice": dice,
        "rolls_left": game.rolls - 1 if dice and rolls_left is None else rolls_left,
        "open": None if flags["open"] is None else _boxes(game, flags["open"]),
        "total": flags["total"],
    }
    if theirs is not None:
        fields["opponent"] = {"open": _boxes(game, theirs), "total": flags["opponent_total"]}
    elif flags["objective"] == "win":
        raise ValueError("Objective `win` needs --opponent-open and --opponent-total.")
    return fields


def _boxes(game: SheetGame, text: str) -> list[str]:
    names = text.lower().replace("-", "_").replace(",", " ").split()
    return list(game.box_ids) if names == ["all"] else [] if names == ["none"] else names


def odds_figures(odds: Json) -> list[Figure]:
    caption = (
        f"With every box open, a turn is worth {odds['turn_value']:.6f} points by objective "
        f"`turn`.\nA sheet is worth {odds['game_value']:.10f} by objective `game`, "
        f"with a standard deviation of {odds['game_deviation']:.3f}."
    )
    header = ["Box", f"Rolls of {odds['rolls']:,}", "In one roll", "After a turn", "As last box"]
    rows = [
        [
            row["box"],
            f"{row['rolls']:,}",
            f"{row['chance']:.2%}",
            f"{row['after_turn']:.2%}",
            f"{row['alone']:.4f}",
        ]
        for row in odds["boxes"]
    ]
    return [Figure(caption, header, rows)]
