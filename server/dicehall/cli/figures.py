"""Odds, advice and arena results as tables, for a terminal or for the manual."""

from collections.abc import Callable

from rich import box
from rich.console import Console
from rich.table import Table

from dicehall.games.advice import Advice
from dicehall.games.base import Action, Json
from dicehall.games.strategy import Figure


def print_figures(figures: list[Figure]) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    for place, (caption, header, rows) in enumerate(figures):
        if place and not figures[place - 1].rows:
            console.print()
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


def advice_figures(
    objective: str, dice: list[int], advice: Advice, bust: str | None
) -> list[Figure]:
    chance = objective == "win"
    number = ("{:.4%}" if chance else "{:.3f}").format
    worth = f"a {number(advice.value)} chance" if chance else f"{number(advice.value)} points"
    caption = f"By objective `{objective}`, this position is worth {worth}."
    if not advice.exact:
        caption += " This is an estimate."
    if not dice:
        return [Figure(caption, [], [])]
    rows = [
        [_describe(action, dice), number(value), number(advice.value - value)]
        for action, value in advice.choices
    ]
    if bust and not rows:
        caption = f"{bust.capitalize()}! {caption}"
    return [Figure(caption, ["Choice", "Value", "Loss"], rows)]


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
        if any(contest["forfeits"]):
            rows.append(["Forfeits", *map("{:,}".format, contest["forfeits"])])
        figures.append(Figure(caption, ["95% intervals", first, second], rows))
        figures.append(Figure(contest["verdict"]["text"], [], []))
    if ratings := report["ratings"]:
        rows = [
            [each["player"], _span(each["elo"], "{:+.0f}".format), f"{each['score']:.2%}"]
            for each in ratings
        ]
        caption = "Ratings, with the average player at 0."
        figures.append(Figure(caption, ["Player", "Elo (95% interval)", "Won"], rows))
        figures.append(Figure(report["verdict"]["text"], [], []))
    return figures


def _both(rate: Json) -> tuple[Json, Json]:
    return rate, {"mean": 1 - rate["mean"], "low": 1 - rate["high"], "high": 1 - rate["low"]}


def _span(interval: Json, number: Callable[[float], str]) -> str:
    return f"{number(interval['mean'])} ({number(interval['low'])} to {number(interval['high'])})"
