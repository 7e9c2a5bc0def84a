"""A bot in a process of its own. It reads a state as a line of JSON, and answers with a line."""

import asyncio
import json
import os
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Self

from dicehall_client.models.base import Json
from dicehall_client.models.matches import State

EXEC = "exec:"
MOVE_SECONDS = 10.0
START_MOVES = 3
"""A process may take as long to start as this many moves."""
MOST_BYTES = 65_536
"""The longest answer."""

_EXIT_SECONDS = 1


class BotFailure(Exception):
    """A bot crashed, hung or talked nonsense. The message says which, and follows its name."""


class Program:
    """The bot that `exec:COMMAND` names, or anything that `load_bot` takes.

    It is a `Bot` itself, and answers one state at a time. After a `BotFailure` it can be asked
    again, because a process that has died or cannot be trusted is replaced. Use it in a `with`
    block, which raises `ValueError` if the bot cannot be started.

    With `seeded`, a Python bot's `random` module is seeded by the id of each new match.
    """

    def __init__(self, source: str, seconds: float = MOVE_SECONDS, seeded: bool = False) -> None:
        self.source, self._seconds = source, seconds
        self._is_python = not source.startswith(EXEC)
        if self._is_python:
            host = [sys.executable, "-P", "-m", "dicehall_client.bot_host"]
            self._command = [*host, source, *["seeded"] * seeded]
        else:
            self._command = _words(source.removeprefix(EXEC))
        self._process: _Process | None = None
        self._asking = asyncio.Lock()

    def __enter__(self) -> Self:
        try:
            self._running()
        except BotFailure as failure:
            self.close()
            raise ValueError(str(failure)) from None
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __call__(self, state: State) -> Json:
        line = state.model_dump_json(exclude_unset=True).encode()
        await self._asking.acquire()
        asked = asyncio.ensure_future(asyncio.to_thread(self.ask, line))
        # A caller may be cancelled, and the next must still wait for this answer to be read.
        asked.add_done_callback(lambda _: self._asking.release())
        return await asyncio.shield(asked)

    def ask(self, state: bytes) -> Json:
        """The action with which it answers a state's JSON. This blocks."""
        return self.action_in(self.answer(state))

    def answer(self, state: bytes) -> bytes:
        """The line with which it answers, unread."""
        try:
            process = self._running()
        except BotFailure as failure:
            raise BotFailure(f"could not be started again. {failure}") from None
        return process.exchange(state + b"\n")

    def action_in(self, line: bytes) -> Json:
        """An answer is an action, an entry of `legal`, or `{"error": WHY}`."""
        answer = _object_in(line)
        if isinstance(why := answer.get("error"), str):
            raise BotFailure(f"failed: {_printable(why)}")
        action = answer.get("action", answer)
        if not isinstance(action, dict) or "type" not in action:
            self.distrust()
            text = _printable(line.decode(errors="replace").strip())
            raise BotFailure(f"answered `{text}`, which is not an action in JSON.")
        return action

    def distrust(self) -> None:
        """Call this after a wrong answer: a program that wrote a line too many is out of step."""
        if not self._is_python and self._process is not None:
            self._process.stop()

    def close(self) -> None:
        """End its input, give it a moment to exit, and kill whatever is left of it."""
        if self._process is not None:
            self._process.stop(_EXIT_SECONDS)

    def _running(self) -> "_Process":
        if self._process is None or self._process.stopped.is_set():
            try:
                self._process = _Process(self._command, self._seconds)
            except OSError as error:
                raise BotFailure(f"Cannot run {self._command[0]}: {error.strerror}.") from None
            if self._is_python:
                self._wait_until_loaded(self._process)
        return self._process

    def _wait_until_loaded(self, process: "_Process") -> None:
        try:
            why = _object_in(process.exchange(b"")).get("error")
        except BotFailure as failure:
            why = f"While it was being loaded, {self.source} {failure}"
        if why:
            process.stop()
            raise BotFailure(why)


class _Process:
    """Reads and writes block, which is quickest. A thread kills a process that takes too long."""

    def __init__(self, command: list[str], seconds: float) -> None:
        # In a session of its own it can be killed with its children, and Ctrl+C does not reach it.
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        assert self._child.stdin
        assert self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout
        self._seconds, self._allowed = seconds, seconds * START_MOVES
        self._deadline: float | None = None
        self._late = False
        self._stopping = threading.Lock()
        self.stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def exchange(self, question: bytes) -> bytes:
        self._deadline = time.monotonic() + self._allowed
        try:
            self._input.write(question)
            self._input.flush()
            line = self._output.readline(MOST_BYTES)
        except (OSError, ValueError):  # The pipe is broken, or `stop` has closed it.
            line = b""
        self._deadline = None
        if not line.endswith(b"\n") or self._late:
            raise BotFailure(self._stop_and_explain(line))
        self._allowed = self._seconds
        return line

    def stop(self, grace: float = 0) -> bool:
        """Whether it had to be killed."""
        with self._stopping:
            if self.stopped.is_set():
                return False
            if grace and self._deadline is None:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._input.close()
                    self._child.wait(grace)
            alive = self._child.poll() is None
            self._kill()
            self._child.wait()
            for pipe in (self._input, self._output):
                with suppress(OSError):
                    pipe.close()
            self.stopped.set()
            return alive

    def _stop_and_explain(self, line: bytes) -> str:
        if len(line) >= MOST_BYTES:
            self.stop()
            return f"answered with a line of more than {MOST_BYTES:,} bytes."
        killed, code = self.stop(_EXIT_SECONDS), self._child.returncode
        if self._late:
            return f"gave no answer in {self._allowed:g} s. End each with a newline, and flush it."
        if killed:
            return "closed its input or output without answering."
        if code < 0:
            return f"was ended by signal {-code} ({signal.strsignal(-code)})."
        return f"exited with status {code} without answering."

    def _watch(self) -> None:
        # A deadline that is set during a wait lies beyond the end of that wait.
        wait = self._seconds
        while not self.stopped.wait(wait):
            deadline = self._deadline
            left = self._seconds if deadline is None else deadline - time.monotonic()
            if left <= 0:
                self._late = True
                self._kill()
                return
            wait = min(left, self._seconds)

    def _kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)


def _words(command: str) -> list[str]:
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise ValueError(f"The command `{command}` cannot be read: {error}.") from None
    if not words:
        raise ValueError("`exec:` needs a command, as in `exec:./mybot`.")
    return [os.path.expanduser(word.strip('"') if os.name == "nt" else word) for word in words]


def _object_in(line: bytes) -> Json:
    try:
        answer = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return answer if isinstance(answer, dict) else {}


def _printable(text: str) -> str:
    """What a bot says must not be able to flood or drive the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text[:300])
