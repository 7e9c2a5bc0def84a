"""A socket that lags, chatters and drops. Like TCP, it never reorders, and never skips."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random

import orjson

from dicehall.api.chaos.novelties import Novelties
from dicehall.api.socket.link import SERVICE_RESTART, TRY_AGAIN_LATER, Link
from dicehall.games.base import Json

DELAY = 1 / 20
LONGEST_DELAY = 0.04
NEW_MESSAGE = 1 / 15
MOVES_PER_DROP = 40
MORE_FOR_EACH_MATCH = 15
"""A socket with many matches drops more rarely, or it would do nothing but subscribe again."""


class UnreliableLink:
    def __init__(self, link: Link, luck: Random, novelties: Novelties) -> None:
        self._link = link
        self._luck = luck
        self._novelties = novelties
        self._loop = asyncio.get_running_loop()
        self._held: deque[tuple[float, Callable[[], None]]] = deque()
        self._matches: set[str] = set()
        self._ended = False

    def send(self, payload: bytes) -> None:
        if self._ended:
            return
        luck, message = self._luck, orjson.loads(payload)
        if luck.random() < self._chance_of_a_drop(message):
            code = luck.choice((None, SERVICE_RESTART, TRY_AGAIN_LATER))
            self._end(partial(self._link.close, code, "chaos mode") if code else self._link.abort)
            return
        self._novelties.add_to(message, luck)
        delay = luck.uniform(0, LONGEST_DELAY) if luck.random() < DELAY else 0
        self._in_turn(partial(self._link.send, orjson.dumps(message)), delay)
        if luck.random() < NEW_MESSAGE:
            unknown = self._novelties.message(message, luck)
            self._in_turn(partial(self._link.send, orjson.dumps(unknown)))

    def close(self, code: int, reason: str) -> None:
        if not self._ended:
            self._end(partial(self._link.close, code, reason))

    def abort(self) -> None:
        self._link.abort()

    def set_reading(self, reading: bool) -> None:
        self._link.set_reading(reading)

    async def drained(self) -> None:
        await self._link.drained()

    def _chance_of_a_drop(self, message: Json) -> float:
        """Only news of a move is lost, and most often the answer to the client's own."""
        if message["type"] == "update":
            self._matches.add(message["match"])
        if not message.get("events"):
            return 0
        weight = 2 if message["type"] == "ok" else 1
        return weight / (MOVES_PER_DROP + MORE_FOR_EACH_MATCH * len(self._matches))

    def _end(self, ending: Callable[[], None]) -> None:
        self._ended = True
        self._in_turn(ending)

    def _in_turn(self, step: Callable[[], None], delay: float = 0) -> None:
        """Take a step once its delay is over, and after every earlier one."""
        if not self._held and not delay:
            step()
            return
        if not self._held:
            self._loop.call_later(delay, self._release)
        self._held.append((self._loop.time() + delay, step))

    def _release(self) -> None:
        while self._held:
            due, step = self._held[0]
            if due > self._loop.time():
                self._loop.call_at(due, self._release)
                return
            step()
            self._held.popleft()
