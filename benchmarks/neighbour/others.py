"""Ordinary people, who play and read at a steady pace and time what they wait for."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import orjson
from websockets.asyncio.client import ClientConnection

from benchmarks.neighbour.client import Client, ask


class Waits(NamedTuple):
    """In seconds."""

    moves: list[float]
    computer_turns: list[float]
    standings: list[float]


class Player:
    """Plays one game of Poker Dice after another, on a socket."""

    def __init__(self, client: Client, socket: ClientConnection, opponents: list[Any]) -> None:
        self._client = client
        self._socket = socket
        self._opponents = opponents
        self._state: Any = None

    async def move(self) -> float:
        if self._state is None or self._state["status"] != "playing":
            await self._begin()
        state = self._state
        legal = [each["action"] for each in state["legal"]]
        action = next((each for each in legal if each["type"] == "score"), {"type": "roll"})
        began = time.perf_counter()
        answer = await ask(self._socket, type="act", match=state["id"], action=action)
        self._state = answer["state"]
        return time.perf_counter() - began

    async def computer_turn(self) -> float:
        """From sending the move that ends a turn until the computer has ended its own."""
        await self.move()
        began = time.perf_counter()
        await self.move()
        while self._state["turn"] == 1:
            self._state = orjson.loads(await self._socket.recv()).get("state", self._state)
        return time.perf_counter() - began

    async def _begin(self) -> None:
        if self._state is not None:
            await ask(self._socket, type="unsubscribe", match=self._state["id"])
        new = {"game": "poker_dice", "opponents": self._opponents}
        self._state = await self._client.call("/v1/matches", new)
        await ask(self._socket, type="subscribe", match=self._state["id"])


class Others:
    def __init__(self, port: int) -> None:
        self._port = port
        self._clients: list[Client] = []

    async def arrive(self, matches: int) -> None:
        self._movers = [await self.player([]) for _ in range(matches)]
        self._challenger = await self.player([{"kind": "bot", "level": "expert"}])
        self._organiser = await self._guest()
        new = {"name": "Club night", "game": "farkle", "format": "swiss", "online": False}
        self._cup = f"/v1/tournaments/{(await self._organiser.call('/v1/tournaments', new))['id']}"
        names = "name\n" + "".join(f"Member {number}\n" for number in range(32))
        await self._organiser.call(f"{self._cup}/entries/import", names.encode())
        await self._organiser.call(f"{self._cup}/start", {})
        await self._challenger.computer_turn()  # the first loads the bot

    async def player(self, opponents: list[Any]) -> Player:
        client = await self._guest()
        return Player(client, await client.socket(), opponents)

    async def _guest(self) -> Client:
        self._clients.append(await Client.guest(self._port))
        return self._clients[-1]

    async def _read_standings(self) -> float:
        began = time.perf_counter()
        await self._organiser.call(f"{self._cup}/standings")
        return time.perf_counter() - began

    async def play_until(self, end: Awaitable[object]) -> Waits:
        waits, ending = Waits([], [], []), asyncio.ensure_future(end)

        async def repeat(step: Callable[[], Awaitable[float]], pause: float, into: Any) -> None:
            while not ending.done():
                into.append(await step())
                await asyncio.sleep(pause)

        await asyncio.gather(
            *(
                repeat(mover.move, 0.05 + n / 300, waits.moves)
                for n, mover in enumerate(self._movers)
            ),
            repeat(self._challenger.computer_turn, 0.1, waits.computer_turns),
            repeat(self._read_standings, 0.1, waits.standings),
        )
        await ending
        return waits

    def leave(self) -> None:
        for client in self._clients:
            client.hang_up()
