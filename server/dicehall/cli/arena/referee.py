"""Plays any one game of a run. Its dice depend only on the seed, the pair and its number."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

import orjson
import typer
from pydantic import ValidationError

from dicehall.cli.arena.plan import Pair, Plan
from dicehall.cli.offline import table_of
from dicehall.games import GAMES
from dicehall.games.base import Action, Json
from dicehall.games.replay import Step
from dicehall.games.strategy import LEVELS
from dicehall.strategy import strategy_of
from dicehall.strategy.arena import Endless, Foul, Outcome, Player, outcome, play, ruled_out
from dicehall.strategy.arena_records import record_of
from dicehall.wire import invalid
from dicehall_client.programs import EXEC, BotFailure, Program

_MOST_ANSWERS_KEPT = 4096


class Played(NamedTuple):
    outcome: Outcome
    record: bytes | None


@contextmanager
def referee_for(plan: Plan) -> Iterator["Referee"]:
    """Each player that is not built in has a process of its own while this lasts."""
    with ExitStack() as stack:
        programs = {}
        for player, name in enumerate(plan.players):
            if name not in LEVELS:
                try:
                    programs[player] = stack.enter_context(Program(name, plan.move_seconds, True))
                except ValueError as error:
                    levels = f" The built-in bots are {', '.join(LEVELS)}."
                    message = f"{error}{'' if name.startswith(EXEC) else levels}"
                    raise typer.BadParameter(message, param_hint="PLAYER") from None
        yield Referee(plan, programs)


class Referee:
    def __init__(self, plan: Plan, programs: dict[int, Program]) -> None:
        self._plan, self._programs = plan, programs
        self._game = GAMES[plan.game]
        self._strategy = strategy = strategy_of(self._game)
        opening = self._game.start(plan.options, 2, 0)
        self._tables: dict[str, Any] = {
            level: table_of(strategy.needs_to_play(opening, level).table)
            for level in LEVELS[1:]
            if level in plan.players
        }
        self._judges = None
        if plan.review:
            table = table_of(strategy.needs_to_judge(plan.options, 2).table)
            self._judges = strategy.judges(plan.options, 2, table)
        self._options = orjson.Fragment(plan.options.model_dump_json())
        self._actions: dict[bytes, Action] = {}

    def play(self, pair: Pair, number: int) -> Played:
        """Game `number`, from 1. Dice belong to a seat, so swapping the seats swaps the dice."""
        plan = self._plan
        dice, swapped = divmod(number - 1, 1 + plan.duplicate)
        secret = sha256(f"arena:{plan.seed}:{pair}:{dice}".encode()).digest()
        match = f"arena-{sha256(secret + b'%d' % number).hexdigest()[:16]}"
        seated = pair[::-1] if swapped else pair
        seats = [_seat(name) for name in plan.names(seated)]
        players = [
            self._program(self._programs[player], match, seats)
            if player in self._programs
            else self._level(plan.players[player], Random(secret + bytes([seat])))
            for seat, player in enumerate(seated)
        ]
        steps: list[Step] = []
        forfeited = incident = record = None
        try:
            steps.extend(play(self._game, plan.options, players, dice % 2, secret))
        except Endless as endless:
            incident = f"{endless} It counts as a draw."
        except (Foul, BotFailure) as foul:
            state = steps[-1].after if steps else self._game.start(plan.options, 2, dice % 2)
            steps.append(ruled_out(self._game, state, len(steps)))
            forfeited, offender = state.turn, seated[state.turn]
            incident = f"{plan.players[offender]} forfeits. It {foul}"
            if offender in self._programs:
                self._programs[offender].distrust()
        result = outcome(steps, self._judges)._replace(forfeited=forfeited, incident=incident)
        if plan.records:
            whole = record_of(self._game, plan.options, seats, secret, steps)
            record = orjson.dumps({"id": match, "incident": incident, **whole})
        return Played(result.swapped() if swapped else result, record)

    def _level(self, level: str, rng: Random) -> Player:
        choose, table = self._strategy.choose, self._tables.get(level)
        return lambda state, _: choose(state, level, rng, table)

    def _program(self, program: Program, match: str, seats: list[Json]) -> Player:
        game = self._game
        fixed = {"id": match, "game": game.id, "options": self._options, "status": "playing"}

        def player(state: Any, seq: int) -> Action:
            shown = {
                **fixed,
                "seq": seq,
                "turn": state.turn,
                "seats": [
                    {**seat, "total": total, "left": False}
                    for seat, total in zip(seats, state.totals, strict=True)
                ],
                "table": game.table(state),
                "legal": game.legal(state),
            }
            line = program.answer(orjson.dumps(shown))
            return self._actions.get(line) or self._read(program, line)

        return player

    def _read(self, program: Program, line: bytes) -> Action:
        """Read a move as a server would, so that a bot which works here works there."""
        from dicehall.api.models.actions import Act

        sent = program.action_in(line)
        try:
            action = Act.model_validate({"action": sent}).move()[0]
        except ValidationError as error:
            why = ascii(invalid(error).detail)[1:-1]
            raise Foul(f"answered {sent!a:.200}. {why:.300}") from None
        if len(self._actions) < _MOST_ANSWERS_KEPT:
            self._actions[line] = action
        return action


def _seat(name: str) -> Json:
    if name in LEVELS:
        return {"kind": "bot", "level": name, "name": name}
    # A file's name may hold bytes that are not text, which JSON cannot carry.
    name = name.encode(errors="replace").decode()
    return {"kind": "person", "account_id": name, "name": name, "bot": True}
