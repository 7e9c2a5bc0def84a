"""The offline commands: `odds`, `advise`, `arena` and `solve`. Each imports what it needs late."""

import json
import re
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

if TYPE_CHECKING:
    from dicehall.cli.figures import Figure

GameId = Annotated[Literal["poker_dice", "farkle"], typer.Argument(help="Which game.")]
Dice = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="DICE", help="The dice, as `1 2 4 6 6` or `12466`; none before the first roll."
    ),
]


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"


Output = Annotated[Format, typer.Option("--format", help="How to print the answer.")]


def _rule(about: str) -> Any:
    return typer.Option(help=about, rich_help_panel="Farkle's house rules")


Table = Annotated[str | None, _rule("common (the default), box or doubling.")]
Straight = Annotated[int | None, _rule("The points for a straight: 1500 (the default) or 2500.")]
Entry = Annotated[int | None, _rule("The least first bank: 0, 350, 500 (the default) or 1000.")]
Target = Annotated[int | None, _rule("The total that starts the last round; by default 10000.")]


def register(app: typer.Typer) -> None:
    advise = typer.Typer(help="Rank every choice in a position, offline.", no_args_is_help=True)
    advise.command("poker_dice")(advise_poker_dice)
    advise.command("farkle")(advise_farkle)
    app.command(rich_help_panel="Strategy")(odds)
    app.add_typer(advise, name="advise", rich_help_panel="Strategy")
    app.command(rich_help_panel="Strategy")(arena)
    app.command(rich_help_panel="Strategy")(solve)


def odds(game: GameId, output: Output = Format.text) -> None:
    """Print a game's odds tables, offline."""
    from dicehall.cli.figures import odds_figures
    from dicehall.strategy.odds import odds

    _show(odds(game), odds_figures(odds(game)), output)


def advise_poker_dice(
    dice: Dice = None,
    objective: Annotated[
        Literal["turn", "game", "win"],
        typer.Option(help="The most points this turn, the most in the game, or the best chance."),
    ] = "game",
    rolls_left: Annotated[int | None, typer.Option(help="0, 1 or 2 (the default).")] = None,
    open_boxes: Annotated[
        str | None,
        typer.Option("--open", metavar="BOXES", help="As in `ones,chance`; by default all."),
    ] = None,
    total: Annotated[int, typer.Option(help="Your total so far.")] = 0,
    opponent_open: Annotated[
        str | None,
        typer.Option(metavar="BOXES", help="For `win`: their open boxes, `all` or `none`."),
    ] = None,
    opponent_total: Annotated[int, typer.Option(help="For `win`: their total so far.")] = 0,
    output: Output = Format.text,
) -> None:
    """Rank every hold and box in a Poker Dice position."""
    from dicehall.cli.offline import validated
    from dicehall.strategy.questions import PokerQuestion

    if objective == "win" and opponent_open is None:
        raise typer.BadParameter("Objective `win` needs --opponent-open and --opponent-total.")
    fields: dict[str, object] = {
        "objective": objective,
        "dice": _faces(dice),
        "rolls_left": 2 if dice and rolls_left is None else rolls_left,
        "open": None if open_boxes is None else _boxes(open_boxes),
        "total": total,
    }
    if opponent_open is not None:
        fields["opponent"] = {"open": _boxes(opponent_open), "total": opponent_total}
    _advise(validated(PokerQuestion, fields), None, output)


def advise_farkle(
    dice: Dice = None,
    objective: Annotated[
        Literal["turn", "win"],
        typer.Option(help="The most points this turn, or the best chance with two seats."),
    ] = "turn",
    turn_points: Annotated[int, typer.Option(help="The points set aside before this throw.")] = 0,
    total: Annotated[
        int | None, typer.Option(help="Your total; 0 is not yet on the board.")
    ] = None,
    opponent_total: Annotated[int, typer.Option(help="For `win`: their total.")] = 0,
    table: Table = None,
    straight: Straight = None,
    entry: Entry = None,
    target: Target = None,
    output: Output = Format.text,
) -> None:
    """Rank every hold, rolled on or banked, in a Farkle position."""
    from dicehall.cli.offline import house_rules, validated, win_table
    from dicehall.strategy.questions import FarkleQuestion

    options = house_rules(table=table, straight=straight, entry=entry, target=target)
    fields = {
        "objective": objective,
        "options": options,
        "dice": _faces(dice),
        "turn_points": turn_points,
        "totals": None if total is None and objective == "turn" else [total or 0, opponent_total],
    }
    question = validated(FarkleQuestion, fields)
    _advise(question, win_table(options) if objective == "win" else None, output)


def arena(
    game: GameId,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="casual, greedy, expert, master, or your own bot as `file.py:function` or "
            "`module:function`. One player meets every level, and several meet each other. "
            "With none, each level meets the one below.",
        ),
    ] = None,
    games: Annotated[int, typer.Option(min=2, help="Games for each pair of players.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    review: Annotated[
        bool, typer.Option(help="Analyse each game, for errors and the win rate without luck.")
    ] = True,
    table: Table = None,
    straight: Straight = None,
    entry: Entry = None,
    target: Target = None,
    output: Output = Format.text,
) -> None:
    """Play bots against each other, offline, and report their win rates."""
    from dicehall.cli.contests import run_contests
    from dicehall.cli.figures import arena_figures
    from dicehall.cli.offline import house_rules
    from dicehall.games.poker_dice import PokerOptions

    if game != "farkle" and any(rule is not None for rule in (table, straight, entry, target)):
        raise typer.BadParameter("--table, --straight, --entry and --target are for Farkle.")
    rules = house_rules(table=table, straight=straight, entry=entry, target=target)
    options = rules if game == "farkle" else PokerOptions()
    report = run_contests(game, options, players or [], games, seed, review)
    _show(report, arena_figures(report), output)


def solve(
    table: Table = None,
    straight: Straight = None,
    entry: Entry = None,
    target: Target = None,
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Solve the three rule sets that come with Dicehall.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Write NumPy files here, instead of to your cache."),
    ] = None,
) -> None:
    """Solve two-seat Farkle, ahead of `advise` and `arena` or to remake the shipped tables."""
    from dicehall.cli.offline import house_rules, win_table, write_table
    from dicehall.strategy.farkle.shipped import SHIPPED

    if shipped and (out is None or any(r is not None for r in (table, straight, entry, target))):
        raise typer.BadParameter("--shipped needs --out, and takes no house rules.")
    rules = house_rules(table=table, straight=straight, entry=entry, target=target)
    for options in SHIPPED if shipped else [rules]:
        solved = write_table(options, out) if out else win_table(options)
        typer.echo(f"{options}: the first to move wins {solved.chances[0, 0]:.4%}")


def _advise(question: Any, table: Any, output: Format) -> None:
    from dicehall.cli.figures import advice_figures
    from dicehall.strategy.advice import advise

    advice = advise(question, table)
    _show(advice.wire(), advice_figures(question, advice), output)


def _faces(words: list[str] | None) -> list[int]:
    faces = re.sub(r"[\s,]", "", "".join(words or ()))
    if not re.fullmatch("[1-6]*", faces):
        raise typer.BadParameter("Dice are the digits 1 to 6, as in `1 2 4 6 6` or `12466`.")
    return [int(face) for face in faces]


def _boxes(text: str) -> list[str]:
    from dicehall.games.poker_dice import BOXES

    names = text.lower().replace("-", "_").replace(",", " ").split()
    return list(BOXES) if names == ["all"] else [] if names == ["none"] else names


def _show(data: object, figures: "list[Figure]", output: Format) -> None:
    from dicehall.cli.figures import as_markdown, print_figures

    if output is Format.json:
        typer.echo(json.dumps(data, indent=2))
    elif output is Format.markdown:
        typer.echo(as_markdown(figures))
    else:
        print_figures(figures)
