"""What the command line takes and prints for a sheet game."""

from functools import partial
from typing import Literal

from dicehall.games.base import Json
from dicehall.games.sheet import SheetGame
from dicehall.games.sheet.strategy.questions import rerolls_in_words
from dicehall.games.strategy import Figure, Flag


def flags_of(game: SheetGame) -> tuple[Flag, ...]:
    return (
        Flag(
            "objective",
            Literal["turn", "game", "win"],
            "game",
            "The most points this turn, the most in the game, or the best chance.",
        ),
        Flag("rolls_left", int | None, None, f"{rerolls_in_words(game)} (the default)."),
        *(_sheet_flags(game) if any(game.bonuses) else _open_flags(game)),
    )


def _open_flags(game: SheetGame) -> tuple[Flag, ...]:
    example = ",".join(dict.fromkeys((game.box_ids[0], game.box_ids[-1])))
    theirs = "For `win`: their open boxes, `all` or `none`."
    return (
        Flag("open", str | None, None, f"As in `{example}`; by default all.", "BOXES"),
        Flag("total", int, 0, "Your total so far."),
        Flag("opponent_open", str | None, None, theirs, "BOXES"),
        Flag("opponent_total", int, 0, "For `win`: their total so far."),
    )


def _sheet_flags(game: SheetGame) -> tuple[Flag, ...]:
    example = ",".join(f"{box.id}={game.scores(box.example)[box.id]}" for box in game.boxes[:2])
    theirs = "For `win`: their filled boxes, or `none`."
    return (
        Flag("sheet", str, "none", f"Your filled boxes, as in `{example}`.", "BOXES"),
        Flag("total", int | None, None, "Your total, if it is more than the sheet shows."),
        Flag("opponent_sheet", str | None, None, theirs, "BOXES"),
        Flag("opponent_total", int | None, None, "For `win`: their total, likewise."),
    )


def question_fields(game: SheetGame, dice: list[int], flags: Json) -> Json:
    name, read = ("sheet", _filled) if any(game.bonuses) else ("open", partial(_boxes, game))
    rolls_left, mine, theirs = flags["rolls_left"], flags[name], flags[f"opponent_{name}"]
    fields = {
        "objective": flags["objective"],
        "dice": dice,
        "rolls_left": game.rolls - 1 if dice and rolls_left is None else rolls_left,
        name: None if mine is None else read(mine),
        "total": flags["total"],
    }
    if theirs is not None:
        fields["opponent"] = {name: read(theirs), "total": flags["opponent_total"]}
    elif flags["objective"] == "win":
        total = " and --opponent-total" if name == "open" else ""
        raise ValueError(f"Objective `win` needs --opponent-{name}{total}.")
    return fields


def _filled(text: str) -> dict[str, int]:
    sheet: dict[str, int] = {}
    for word in [] if _words(text) == ["none"] else _words(text):
        box, _, points = word.partition("=")
        if not points.isdecimal():
            raise ValueError(f"Give a filled box with its points, as in `{box}=0`.")
        if box in sheet:
            raise ValueError(f"The sheet names `{box}` twice.")
        sheet[box] = int(points)
    return sheet


def _words(text: str) -> list[str]:
    return text.lower().replace("-", "_").replace(",", " ").split()


def _boxes(game: SheetGame, text: str) -> list[str]:
    names = _words(text)
    return list(game.box_ids) if names == ["all"] else [] if names == ["none"] else names


def odds_figures(game: SheetGame, odds: Json) -> list[Figure]:
    # A table that comes with the package keeps fewer digits than one that is solved here.
    places = 6 if game.tables else 10
    caption = (
        f"With every box open, a turn is worth {odds['turn_value']:.6f} points by objective "
        f"`turn`.\nA sheet is worth {odds['game_value']:.{places}f} by objective `game`, "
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
