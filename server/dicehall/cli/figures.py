"""Odds, advice and arena results as tables, for a terminal or for the manual."""

from collections.abc import Callable
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from dicehall.games.base import Action, Json
from dicehall.strategy.choices import Advice
from dicehall.strategy.questions import Question


class Figure(NamedTuple):
    caption: str
    header: list[str]
    rows: list[list[str]]


def print_figures(figures: list[Figure]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for caption, header, rows in figures:
        console.print(caption, soft_wrap=True)
        table = Table(box=box.SIMPLE_HEAD)
        for number, name in enumerate(header):
            table.add_column(name, justify="right" if number else "left", overflow="fold")
        for row in rows:
            table.add_row(*row)
        if rows:
            console.print(table)


def as_markdown(figures: list[Figure]) -> str:
    parts = []
    for caption, header, rows in figures:
        parts.append(caption)
        if rows:
            lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
            parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    return "\n\n".join(parts)


def odds_figures(odds: Json) -> list[Figure]:
    return _poker_odds(odds) if odds["game"] == "poker_dice" else _farkle_odds(odds)


def _poker_odds(odds: Json) -> list[Figure]:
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


def _farkle_odds(odds: Json) -> list[Figure]:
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


def advice_figures(question: Question, advice: Advice) -> list[Figure]:
    chance = question.objective == "win"
    number = ("{:.4%}" if chance else "{:.3f}").format
    worth = f"a {number(advice.value)} chance" if chance else f"{number(advice.value)} points"
    caption = f"By objective `{question.objective}`, this position is worth {worth}."
    if not question.dice:
        return [Figure(caption, [], [])]
    rows = [
        [_describe(action, question.dice), number(value), number(advice.value - value)]
        for action, value in advice.choices
    ]
    return [Figure(caption if rows else f"Farkle! {caption}", ["Choice", "Value", "Loss"], rows)]


def _describe(action: Action, dice: list[int]) -> str:
    if action.category:
        return f"score {action.category}"
    faces = " ".join(map(str, sorted(dice[at] for at in action.hold)))
    return f"keep {faces or 'nothing'} and {action.type}"


def arena_figures(report: Json) -> list[Figure]:
    percent, points = "{:.2%}".format, "{:,.1f}".format
    error = percent if report["error_unit"] == "win_chance" else "{:.2f}".format
    figures = []
    for contest in report["contests"]:
        first, second = contest["players"]
        caption = (
            f"{first} against {second}, {contest['games']:,} games: {contest['wins']:,} won, "
            f"{contest['draws']:,} drawn, {contest['losses']:,} lost."
        )
        rows = [["Win rate", *(_span(rate, percent) for rate in _both(contest["win_rate"]))]]
        if fair := contest["win_rate_without_luck"]:
            rows.append(["Without luck", *(_span(rate, percent) for rate in _both(fair))])
        rows.append(["Mean total", *(_span(total, points) for total in contest["totals"])])
        if errors := contest["errors"]:
            rows.append(["Mean error", *(_span(each, error) for each in errors)])
        figures.append(Figure(caption, ["95% intervals", first, second], rows))
    return figures


def _both(rate: Json) -> tuple[Json, Json]:
    return rate, {"mean": 1 - rate["mean"], "low": 1 - rate["high"], "high": 1 - rate["low"]}


def _span(interval: Json, number: Callable[[float], str]) -> str:
    return f"{number(interval['mean'])} ({number(interval['low'])} to {number(interval['high'])})"
