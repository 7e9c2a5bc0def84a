"""Makes a program of a Python bot, for `Program`: `python -m dicehall_client.bot_host SOURCE`.

Its first line says whether the bot could be loaded. Each later one answers a state.
"""

import asyncio
import inspect
import json
import os
import random
import sys
import traceback
from collections.abc import Awaitable
from contextlib import closing, suppress
from typing import BinaryIO

from dicehall_client.bots import Bot, load_bot
from dicehall_client.models.actions import Move, wire
from dicehall_client.models.base import Json
from dicehall_client.models.matches import State


class _Host:
    def __init__(self, bot: Bot, seeded: bool) -> None:
        self._bot, self._seeded = bot, seeded
        self._match = ""
        self._runner = asyncio.Runner()
        self._shown: set[str] = set()

    def answer(self, line: bytes) -> bytes:
        state = State.model_validate_json(line)
        if self._seeded and state.id != self._match:
            self._match = state.id
            random.seed(state.id)
        try:
            move = self._bot(state)
            if inspect.isawaitable(move):
                move = self._runner.run(_awaited(move))
        except Exception as error:  # noqa: BLE001
            if (place := _place(error)) not in self._shown:
                self._shown.add(place)
                traceback.print_exc()
            return _line({"error": f"{error!r} at {place}."})
        try:
            return _line(wire(move))
        except (TypeError, ValueError) as error:
            return _line({"error": f"it returned no move that could be sent. {error}"})

    def close(self) -> None:
        self._runner.close()


def main(source: str, seeded: bool) -> None:
    questions, answers = _take_standard_streams()
    with suppress(BrokenPipeError), questions, answers:
        try:
            bot = load_bot(source)
        except Exception as error:  # noqa: BLE001
            answers.write(_line({"error": _why_not_loaded(source, error)}))
            return
        answers.write(_line({}))
        answers.flush()
        with closing(_Host(bot, seeded)) as host:
            for line in questions:
                answers.write(host.answer(line))
                answers.flush()


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """What the bot prints then goes to standard error, and it has no input."""
    streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return streams


def _why_not_loaded(source: str, error: Exception) -> str:
    if isinstance(error, ValueError) and _place(error).startswith(inspect.getfile(load_bot)):
        return str(error)
    traceback.print_exception(error)
    return f"{source} could not be loaded: {type(error).__name__}: {error}."


def _place(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{frame.filename}, line {frame.lineno}"


def _line(answer: Json) -> bytes:
    return json.dumps(answer).encode() + b"\n"


async def _awaited(move: Awaitable[Move]) -> Move:
    return await move


if __name__ == "__main__":
    main(sys.argv[1], "seeded" in sys.argv[2:])
