"""`dicehall bot`."""

import logging
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, cast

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
    from dicehall_client.client import Client
    from dicehall_client.models.games import Game
    from dicehall_client.runner import Plan

_TERMS = "Which invitations to accept"


def _term(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel=_TERMS, show_default=False, **settings)


def bot(
    source: Annotated[
        str,
        typer.Argument(
            metavar="BOT",
            help="FILE.py, FILE.py:FUNCTION or exec:COMMAND. The function defaults to `bot`.",
        ),
    ],
    against: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL|NAME",
            help="Start matches against casual, greedy, expert or master, or challenge an account.",
        ),
    ] = None,
    queue: Annotated[
        str | None, typer.Option(metavar="GAME", help="Find opponents in this game's queue.")
    ] = None,
    rated: Annotated[
        bool, typer.Option("--rated", help="Queue for, or challenge to, rated matches.")
    ] = False,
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
    concurrency: Annotated[
        int, typer.Option(min=1, help="Matches to play at once, besides idle ones.")
    ] = 8,
    matches: Annotated[int | None, typer.Option(min=1, help="Stop after this many.")] = None,
    clock: Annotated[
        int | None,
        typer.Option(min=1, metavar="SECONDS", help="A turn's time in the matches that it starts."),
    ] = None,
    move_seconds: Annotated[
        float,
        typer.Option(min=0.01, max=86_400, help="How long an exec: program may take for a move."),
    ] = 10,
    min_clock: Annotated[
        int | None, _term(min=1, metavar="SECONDS", help="At least this long a turn, or no clock.")
    ] = None,
    max_clock: Annotated[
        int | None, _term(min=1, metavar="SECONDS", help="A clock, of at most this long a turn.")
    ] = None,
    only_rated: Annotated[
        bool | None, _term("--only-rated/--only-unrated", help="Rated matches, or the others.")
    ] = None,
    only_bots: Annotated[
        bool | None, _term("--only-bots/--only-people", help="From bots, or from people.")
    ] = None,
    only_from: Annotated[
        list[str] | None, _term(metavar="NAME", help="From this account. May be repeated.")
    ] = None,
    only_option: Annotated[
        list[str] | None,
        _term(metavar="NAME=VALUE", help="With this option, in a game that has it."),
    ] = None,
    accept: Annotated[
        str | None,
        _term(metavar="FILE.py:FUNCTION", help="A function from an invitation to True or False."),
    ] = None,
    server: Server = DEFAULT_SERVER,
    profile: Profile = "bot",
) -> None:
    """Run a bot: a Python function, or any program, that answers a state with a move."""
    import asyncio

    from dicehall_client.bots import load_bot
    from dicehall_client.challenges import Terms
    from dicehall_client.programs import EXEC, BotFailure, Program
    from dicehall_client.runner import BUILT_IN, Plan

    if rated and queue is None and against in (None, *BUILT_IN):
        fail("--rated needs --queue or an account to challenge: the built-in bots are never rated.")
    if clock and against is None:
        fail("--clock needs --against: it is for the matches that the bot starts.")
    if min_clock and max_clock and min_clock > max_clock:
        fail("--min-clock is above --max-clock, so no invitation could be accepted.")
    if accept is not None and not accept.rpartition(":")[2].isidentifier():
        accept += ":accept"
    with ExitStack() as stack:
        try:
            function: Bot = (
                stack.enter_context(Program(source, move_seconds))
                if source.startswith(EXEC)
                else load_bot(source)
            )
            hook = cast(Any, load_bot(accept)) if accept else None
        except ValueError as error:
            fail(str(error))
        plan = Plan(
            games=game or Plan.games,
            accept_invitations=invitations,
            terms=Terms(min_clock=min_clock, max_clock=max_clock, rated=only_rated, bots=only_bots),
            accept=hook,
            queue=queue,
            rated=rated,
            against=against,
            turn_seconds=clock,
            tournaments=[link.rstrip("/").rpartition("/")[2] for link in tournament or []],
            concurrency=concurrency,
            matches=matches,
        )
        typed = _Typed(assignments.values(option), assignments.values(only_option), only_from or [])
        stack.enter_context(reported())
        stack.enter_context(_runners_log_printed())
        try:
            asyncio.run(_run(function, plan, typed, server, profile))
        except KeyboardInterrupt:
            say("Stopped. Unfinished matches go on when the bot is next run.")
        except Unauthenticated as error:
            fail(f"{error.detail} Use `dicehall login NAME --profile {profile}`.")
        except BotFailure as failure:
            fail(f"{source} {failure}")


class _Typed(NamedTuple):
    """The flags that only the server can make sense of."""

    options: dict[str, Any]
    only_options: dict[str, Any]
    only_from: list[str]


class _Printer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


@contextmanager
def _runners_log_printed() -> Iterator[None]:
    from dicehall_client.runner import log

    printer, level = _Printer(), log.level
    log.addHandler(printer)
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(printer)
        log.setLevel(level)


async def _checked(
    plan: "Plan", typed: _Typed, games: dict[str, "Game"], client: "Client"
) -> "Plan":
    """The whole plan, once the server is seen to have its games, options and accounts."""
    for name in [*plan.games, *filter(None, [plan.queue])]:
        if name not in games:
            fail(f"There is no game {name!r}: choose {' or '.join(games)}.")
    options, wanted = _by_game(typed.options, games), _by_game(typed.only_options, games)
    for game, chosen in [*options.items(), *wanted.items()]:
        await client.games.rules(game, chosen)  # A refusal names the option at fault.
    accounts = [(await client.players.named(name)).id for name in typed.only_from]
    terms = replace(plan.terms, options=wanted, accounts=accounts)
    return replace(plan, options=options, terms=terms)


def _by_game(options: dict[str, Any], games: dict[str, "Game"]) -> dict[str, dict[str, Any]]:
    """Each game's share of the options."""
    by_game: dict[str, dict[str, Any]] = {}
    for name, value in options.items():
        takers = [game.id for game in games.values() if name in game.options.get("properties", {})]
        if not takers:
            fail(f"No game has an option {name!r}.")
        for taker in takers:
            by_game.setdefault(taker, {})[name] = value
    return by_game


async def _run(function: "Bot", plan: "Plan", typed: _Typed, server: str, profile: str) -> None:
    from dicehall_client import words
    from dicehall_client.client import Client
    from dicehall_client.logins import LoginFile, SavedLogin
    from dicehall_client.models.matches import State
    from dicehall_client.runner import Runner

    async with Client(server, saved_token(server, profile), patience=math.inf) as client:
        games = {game.id: game for game in await client.games.all()}
        plan = await _checked(plan, typed, games, client)
        if client.token is None:
            login = await client.guest()
            LoginFile(server, profile).save(SavedLogin(login.token, login.account.name))
            await client.account.declare_bot()
        me = await client.me()
        say(f"Playing as {me.name} on {server}. Ctrl+C stops.")
        won, links = 0, await client.link("")

        def report(state: State) -> None:
            nonlocal won
            seat = state.seat_of(me.id)
            winners = state.result.winners if state.result else []
            verdict = "won" if winners == [seat] else "drew" if seat in winners else "lost"
            won += verdict == "won"
            name = games[state.game].name if state.game in games else state.game
            match = f"{name} {words.rivals(state, seat)}  {links}{state.id}"
            say(f"{verdict if winners else 'ended':<5} {words.totals(state, seat):>13}  {match}")

        played = await Runner(client, function, plan, report).run()
        say(f"Won {won} of {played}.")
