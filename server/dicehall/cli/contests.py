"""Set up the arena: who meets whom, and how a user's bot function takes a seat."""

import asyncio
import inspect
import json
import sys
from collections.abc import Awaitable
from contextlib import redirect_stdout
from itertools import combinations, pairwise
from random import Random
from typing import Any

import typer
from pydantic import ValidationError

from dicehall.api.models.actions import Act
from dicehall.cli.offline import progress_bars, table_of
from dicehall.games.advice import Judges
from dicehall.games.base import Action, Game, Json, Options
from dicehall.games.strategy import LEVELS, Strategy
from dicehall.strategy.arena import Foul, Player, outcome, play, summary
from dicehall.wire import invalid
from dicehall_client.bots import Bot, load_bot
from dicehall_client.models.actions import Move, wire
from dicehall_client.models.matches import State


def run_contests(
    game: Game[Any, Any],
    strategy: Strategy[Any, Any, Any],
    options: Options,
    names: list[str],
    games: int,
    seed: int,
    review: bool,
) -> Json:
    """Play every pair of players, taking turns to start."""
    pairs = _pairs(names)
    # What a bot prints must not end up in a report that is piped to another program.
    with redirect_stdout(sys.stderr), asyncio.Runner() as runner:
        bots = {name: _load(name) for name in names if name not in LEVELS}
        opening = game.start(options, 2, 0)
        tables: dict[str, object] = {
            level: table_of(strategy.needs_to_play(opening, level).table)
            for level in LEVELS[1:]
            if any(level in pair for pair in pairs)
        }
        judges = None
        if review:
            table = table_of(strategy.needs_to_judge(options, 2).table)
            judges = strategy.judges(options, 2, table)
        arena = _Arena(game, strategy, options, bots, tables, runner)
        contests = [arena.contest(pair, games, seed, judges) for pair in pairs]
    return {
        "game": game.id,
        "options": options.model_dump(),
        "seed": seed,
        "error_unit": strategy.error_unit(options, 2),
        "contests": contests,
    }


class _Arena:
    def __init__(
        self,
        game: Game[Any, Any],
        strategy: Strategy[Any, Any, Any],
        options: Options,
        bots: dict[str, Bot],
        tables: dict[str, object],
        runner: asyncio.Runner,
    ) -> None:
        self._game, self._options, self._bots = game, options, bots
        self._strategy, self._tables, self._runner = strategy, tables, runner

    def contest(self, pair: tuple[str, str], games: int, seed: int, judges: Judges | None) -> Json:
        title, outcomes = " v ".join(pair), []
        with progress_bars() as bars:
            for number in bars.track(range(1, games + 1), description=title):
                dice, rng = Random(f"dice:{seed}:{number}"), Random(f"bots:{seed}:{number}")
                match = f"arena-{pair[0]}-{pair[1]}-{number}"
                players = [self._player(name, pair, match, rng) for name in pair]
                try:
                    steps = list(play(self._game, self._options, players, 1 - number % 2, dice))
                except Foul as foul:
                    bars.stop()
                    typer.echo(f"{title}, game {number} of seed {seed}: {foul}", err=True)
                    raise typer.Exit(1) from None
                outcomes.append(outcome(steps, judges))
        return {"players": list(pair), **summary(outcomes)}

    def _player(self, name: str, pair: tuple[str, str], match: str, rng: Random) -> Player:
        if name in LEVELS:
            return lambda state, seq: self._strategy.choose(
                state, name, rng, self._tables.get(name)
            )

        def player(state: Any, seq: int) -> Action:
            move = self._bots[name](self._as_the_sdk_gives(state, seq, pair, match))
            if inspect.isawaitable(move):
                move = self._runner.run(_awaited(move))
            return _action(name, move)

        return player

    def _as_the_sdk_gives(self, state: Any, seq: int, pair: tuple[str, str], match: str) -> State:
        seats = [
            {"kind": "bot", "level": name, "name": name, "total": total}
            if name in LEVELS
            else {"kind": "person", "account_id": name, "name": name, "bot": True, "total": total}
            for name, total in zip(pair, state.totals, strict=True)
        ]
        return State.model_validate(
            {
                "id": match,
                "game": self._game.id,
                "options": self._options.model_dump(),
                "status": "playing",
                "seq": seq,
                "turn": state.turn,
                "seats": seats,
                "table": self._game.table(state),
                "legal": self._game.legal(state),
            }
        )


def _pairs(names: list[str]) -> list[tuple[str, str]]:
    if not names:
        return [(higher, lower) for lower, higher in pairwise(LEVELS)]
    if len(names) == 1:
        return [(names[0], level) for level in LEVELS if level != names[0]]
    return list(combinations(names, 2))


def _load(name: str) -> Bot:
    try:
        return load_bot(name)
    except ValueError as error:
        levels = f"The built-in bots are {', '.join(LEVELS)}."
        raise typer.BadParameter(f"{error} {levels}", param_hint="PLAYER") from None


async def _awaited(move: Awaitable[Move]) -> Move:
    return await move


def _action(name: str, move: Move) -> Action:
    """Read a move as a server would, so that a bot which works here works there."""
    try:
        return Act.model_validate_json(json.dumps({"action": wire(move)})).move()[0]
    except TypeError as error:
        raise Foul(f"{name} returned no move that could be sent. {error}") from None
    except ValidationError as error:
        raise Foul(f"{name} returned {move!r}. {invalid(error).detail}") from None
