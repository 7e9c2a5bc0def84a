"""The offline commands: `odds`, `advise`, `arena` and `solve`. Each imports what it needs late."""

import json
import os
import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from dicehall.cli.flags import (
    flag_parameters,
    game_parameter,
    given_rules,
    house_rules,
    rule_parameters,
    validated,
    with_parameters,
)
from dicehall.games import GAMES
from dicehall.games.base import Game
from dicehall.games.strategy import Figure, Strategy
from dicehall.strategy import NoStrategy, strategy_of

_SPRT_GAMES = 100_000
_INTERRUPTED = 130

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


def register(app: typer.Typer) -> None:
    advise = typer.Typer(help="Rank every choice in a position, offline.", no_args_is_help=True)
    for game in GAMES.values():
        # Whatever follows the name of a game that has no strategy, the answer is that it has none.
        settings = {"ignore_unknown_options": game.strategy() is None}
        about = f"Rank every choice in a position of {game.name}."
        advise.command(game.id, help=about, context_settings=settings)(_advise_command(game))

    def add(command: Callable[..., None], *parameters: Any) -> None:
        declare = app.command(command.__name__, rich_help_panel="Strategy")
        declare(with_parameters(command, parameters))

    rules = rule_parameters(GAMES.values())
    shipping = (game.id for game in GAMES.values() if (own := game.strategy()) and own.shipped)
    add(odds, game_parameter())
    app.add_typer(advise, name="advise", rich_help_panel="Strategy")
    add(arena, game_parameter(), *rules)
    add(solve, game_parameter(default=next(shipping)), *rules)


def odds(game: str, output: Output = Format.text) -> None:
    """Print a game's odds tables, offline."""
    strategy = _strategy(GAMES[game])
    _show(strategy.odds(), strategy.odds_figures(strategy.odds()), output)


def _advise_command(game: Game[Any, Any]) -> Callable[..., None]:
    def advise(dice: Dice = None, output: Output = Format.text, **flags: Any) -> None:
        from dicehall.cli.figures import advice_figures
        from dicehall.cli.offline import table_of

        strategy = _strategy(game)
        faces, options = _faces(dice), house_rules(game, flags)
        try:
            fields = strategy.question_fields(faces, flags, options)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None
        question = validated(strategy.question, fields, strategy.flags)
        advice = strategy.advise(question, table_of(strategy.needs_to_advise(question).table))
        figures = advice_figures(question.objective, faces, advice, game.bust)
        _show(advice.wire(), figures, output)

    strategy = game.strategy()
    own = flag_parameters(strategy.flags if strategy else ())
    return with_parameters(advise, [*own, *rule_parameters([game])])


def arena(
    context: typer.Context,
    game: str,
    players: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAYER",
            help="casual, greedy, expert, master, or your own bot as `file.py:function`, "
            "`module:function` or `exec:COMMAND`. One player meets every level, and several meet "
            "each other. With none, each level meets the one below.",
        ),
    ] = None,
    games: Annotated[
        int,
        typer.Option(
            min=2,
            max=1_000_000,
            help=f"Games for each pair of players. With --sprt it is a limit, {_SPRT_GAMES:,} "
            "unless you give it.",
        ),
    ] = 200,
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    review: Annotated[
        bool, typer.Option(help="Analyse each game, for errors and the win rate without luck.")
    ] = True,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Play each set of dice twice, swapping the seats.")
    ] = False,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop as soon as a sequential test has decided.")
    ] = False,
    margin: Annotated[
        float,
        typer.Option(min=0.01, max=25, help="The least lead that matters, in points above 50%."),
    ] = 1,
    jobs: Annotated[int, typer.Option(min=1, max=256, help="Processes to play in.")] = 1,
    save: Annotated[
        Path | None,
        typer.Option(
            file_okay=False,
            metavar="FOLDER",
            help="Keep each game's record here, and resume the run that is here already.",
        ),
    ] = None,
    move_seconds: Annotated[
        float, typer.Option(min=0.01, max=86_400, help="A bot that takes longer to move forfeits.")
    ] = 10,
    output: Output = Format.text,
    **flags: Any,
) -> None:
    """Play bots against each other, offline, and say which is better."""
    # The solvers' arrays are so small that NumPy's own threads only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from dicehall.cli.arena.plan import Plan, line_up
    from dicehall.cli.contests import Stopping, run_contests
    from dicehall.cli.figures import arena_figures

    played = GAMES[game]
    _strategy(played)
    source = context.get_parameter_source("games")
    if sprt and source and source.name == "DEFAULT":
        games = _SPRT_GAMES
    options, (names, pairs) = house_rules(played, flags), line_up(players or [])
    plan = Plan(game, options, names, pairs, seed, duplicate, review, move_seconds, bool(save))
    report = run_contests(plan, Stopping(games, sprt, margin / 100), jobs, save)
    _show(report, arena_figures(report), output)
    if report["stopped"]:
        raise typer.Exit(_INTERRUPTED)


def solve(
    game: str,
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Solve the rule sets that come with Dicehall.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="Write NumPy files here, instead of to your cache."),
    ] = None,
    **flags: Any,
) -> None:
    """Solve a game's table, ahead of `advise` and `arena` or to remake the shipped tables."""
    from dicehall.cli.offline import table_of, write_table

    if shipped and (out is None or given_rules(flags)):
        raise typer.BadParameter("--shipped needs --out, and takes no house rules.")
    strategy, rules = _strategy(GAMES[game]), house_rules(GAMES[game], flags)
    wanted = strategy.shipped if shipped else [rules]
    recipes = [recipe for options in wanted if (recipe := strategy.recipe(options))]
    if not recipes:
        raise typer.BadParameter(f"{GAMES[game].name} has no such table to solve ahead of time.")
    for recipe in recipes:
        table = write_table(recipe, out) if out else table_of(recipe)
        typer.echo(f"{recipe.options}: {recipe.describe(table)}")


def _strategy(game: Game[Any, Any]) -> Strategy[Any, Any, Any]:
    try:
        return strategy_of(game)
    except NoStrategy as refusal:
        raise typer.BadParameter(refusal.detail) from None


def _faces(words: list[str] | None) -> list[int]:
    faces = re.sub(r"[\s,]", "", "".join(words or ()))
    if not re.fullmatch("[1-6]*", faces):
        raise typer.BadParameter("Dice are the digits 1 to 6, as in `1 2 4 6 6` or `12466`.")
    return [int(face) for face in faces]


def _show(data: object, figures: list[Figure], output: Format) -> None:
    from dicehall.cli.figures import as_markdown, print_figures

    if output is Format.json:
        typer.echo(json.dumps(data, indent=2))
    elif output is Format.markdown:
        typer.echo(as_markdown(figures))
    else:
        print_figures(figures)
