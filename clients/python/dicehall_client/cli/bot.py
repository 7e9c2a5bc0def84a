"""`dicehall bot`."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from dicehall_client.cli import assignments
from dicehall_client.cli.common import (
    DEFAULT_SERVER,
    Profile,
    Server,
    fail,
    reported,
    saved_token,
    say,
)
from dicehall_client.errors import Unauthenticated

if TYPE_CHECKING:
    from dicehall_client.bots import Bot
    from dicehall_client.models.games import Game
    from dicehall_client.runner import Plan


def bot(
    source: Annotated[
        str, typer.Argument(metavar="FILE.py[:FUNCTION]", help="The function defaults to `bot`.")
    ],
    against: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help="Start matches against casual, greedy, expert or master."
        ),
    ] = None,
    queue: Annotated[
        str | None, typer.Option(metavar="GAME", help="Find opponents in this game's queue.")
    ] = None,
    rated: Annotated[bool, typer.Option("--rated", help="Queue for rated matches.")] = False,
    tournament: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Enter a tournament, by id or link.")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(help="A game that the bot knows.", show_default="poker_dice and farkle"),
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE",
            help="An option for the games that have it: target=2000, points.three_pairs=750.",
        ),
    ] = None,
    invitations: Annotated[bool, typer.Option(help="Accept invitations.")] = True,
    concurrency: Annotated[int, typer.Option(min=1, help="Matches to play at once.")] = 8,
    matches: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = "bot",
) -> None:
    """Run a bot: a Python function from a state to a move."""
    import asyncio

    from dicehall_client.bots import load_bot
    from dicehall_client.runner import Plan

    if rated and queue is None:
        fail("--rated needs --queue: matches against the built-in bots are never rated.")
    try:
        function = load_bot(source)
    except ValueError as error:
        fail(str(error))
    plan = Plan(
        games=game or Plan.games,
        accept_invitations=invitations,
        queue=queue,
        rated=rated,
        against=against,
        tournaments=[link.rstrip("/").rpartition("/")[2] for link in tournament or []],
        concurrency=concurrency,
        matches=matches,
    )
    with reported():
        try:
            asyncio.run(_run(function, plan, assignments.values(option), server, profile))
        except KeyboardInterrupt:
            say("Stopped. Unfinished matches go on when the bot is next run.")
        except Unauthenticated as error:
            fail(f"{error.detail} Use `dicehall login NAME --profile {profile}`.")


def _checked(plan: "Plan", options: dict[str, Any], games: dict[str, "Game"]) -> "Plan":
    """The plan, once the server is seen to have its games, with each game's share of `options`."""
    for name in [*plan.games, *filter(None, [plan.queue])]:
        if name not in games:
            fail(f"There is no game {name!r}: choose {' or '.join(games)}.")
    by_game: dict[str, dict[str, Any]] = {}
    for name, value in options.items():
        takers = [game.id for game in games.values() if name in game.options.get("properties", {})]
        if not takers:
            fail(f"No game has an option {name!r}.")
        for taker in takers:
            by_game.setdefault(taker, {})[name] = value
    return replace(plan, options=by_game)


async def _run(
    function: "Bot", plan: "Plan", options: dict[str, Any], server: str, profile: str
) -> None:
    from dicehall_client import words
    from dicehall_client.client import Client
    from dicehall_client.logins import LoginFile, SavedLogin
    from dicehall_client.models.matches import State
    from dicehall_client.runner import Runner

    async with Client(server, saved_token(server, profile), patience=math.inf) as client:
        games = {game.id: game for game in await client.games.all()}
        plan = _checked(plan, options, games)
        for game, chosen in plan.options.items():
            await client.games.rules(game, chosen)  # A refusal names the option at fault.
        if client.token is None:
            login = await client.guest()
            LoginFile(server, profile).save(SavedLogin(login.token, login.account.name))
            await client.account.declare_bot()
        me = await client.me()
        say(f"Playing as {me.name} on {server}. Ctrl+C stops.")
        won = 0

        def report(state: State) -> None:
            nonlocal won
            seat = state.seat_of(me.id)
            winners = state.result.winners if state.result else []
            verdict = "won" if winners == [seat] else "drew" if seat in winners else "lost"
            won += verdict == "won"
            name = games[state.game].name if state.game in games else state.game
            match = f"{name} {words.rivals(state, seat)}"
            say(f"{verdict if winners else 'ended':<5} {words.totals(state, seat):>13}  {match}")

        played = await Runner(client, function, plan, report).run()
        say(f"Won {won} of {played}.")
