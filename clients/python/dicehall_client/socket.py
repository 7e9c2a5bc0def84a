"""One WebSocket that stays open: it says hello, reconnects, and pairs answers with requests."""

import asyncio
import itertools
import json
from typing import Protocol

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from dicehall_client.errors import BadAnswer, DicehallError, TooLarge, Unreachable, from_problem
from dicehall_client.http import Http, given, tls_context
from dicehall_client.links import is_local
from dicehall_client.models.base import Json
from dicehall_client.retry import Retries

_ANSWERS = ("ok", "pong", "error")
_LARGEST_REQUEST = 64 * 1024
_LARGEST_PUSH = 16 * 1024 * 1024
_FIRST_WAIT = 2.0


class Listener(Protocol):
    def connected(self) -> None: ...

    def disconnected(self) -> None: ...

    def received(self, message: Json) -> None: ...

    def failed(self, error: DicehallError) -> None:
        """The socket has given up. The next request starts it afresh."""


class Socket:
    def __init__(self, http: Http, listener: Listener) -> None:
        self._http = http
        self._listener = listener
        self.patience = http.patience
        """For how many seconds it tries to reconnect."""
        self.changing_token = asyncio.Lock()
        """While it is held the old token may be dead already, so no hello is sent."""
        self._task: asyncio.Task[None] | None = None
        self._link: ClientConnection | None = None
        self._ids = itertools.count(1)
        self._answers: dict[int, asyncio.Future[Json | DicehallError]] = {}
        self._waiting: set[asyncio.Future[ClientConnection | DicehallError]] = set()

    @property
    def up(self) -> bool:
        return self._link is not None

    def start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._stay_connected())

    async def restart(self) -> None:
        """Say hello anew, because the token has changed."""
        if self._task is not None and not self._task.done():
            await self._stop()
            self.start()

    async def close(self) -> None:
        await self._stop()
        self._give_up(DicehallError("The client is closed."))

    async def request(self, message: Json) -> Json:
        """Send a message that is safe to repeat, on one link, and return its answer.

        Raises `Unreachable` if the link drops first: the caller decides what to send on the next.
        """
        number = next(self._ids)
        text = json.dumps({**message, "id": number})
        if len(text) > _LARGEST_REQUEST:
            raise TooLarge("A socket message is at most 64 KiB.")
        link = self._link or await self._next_link()
        answer: asyncio.Future[Json | DicehallError]
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            wait = _FIRST_WAIT
            while not answer.done():
                if wait > max(_FIRST_WAIT, self._http.timeout):
                    raise self._lost("it did not answer")
                await link.send(text)
                await asyncio.wait([answer], timeout=wait)
                wait *= 2
        except ConnectionClosed as error:
            raise self._lost(error) from error
        finally:
            del self._answers[number]
        if isinstance(outcome := answer.result(), DicehallError):
            raise outcome
        return outcome

    async def _next_link(self) -> ClientConnection:
        self.start()
        waiter: asyncio.Future[ClientConnection | DicehallError]
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.add(waiter)
        try:
            outcome = await waiter
        finally:
            self._waiting.discard(waiter)
        if isinstance(outcome, DicehallError):
            raise outcome
        return outcome

    async def _stop(self) -> None:
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        retries = Retries(self.patience)
        try:
            while True:
                try:
                    async with self.changing_token:
                        pass
                    link = await self._open()
                except DicehallError as error:
                    if not self._http.reached and isinstance(error.__cause__, OSError):
                        raise
                    await retries.after(error)
                    continue
                await self._read(link)
                retries = Retries(self.patience)
                await retries.after(self._lost("the link dropped"))
        except DicehallError as error:
            self._give_up(error)

    async def _open(self) -> ClientConnection:
        server = self._http.server
        try:
            link = await connect(
                f"ws{server.removeprefix('http')}/v1/ws",
                ssl=tls_context() if server.startswith("https") else None,
                proxy=None if is_local(server) else True,
                compression=None,
                max_size=_LARGEST_PUSH,
                open_timeout=self._http.timeout,
                close_timeout=1,
            )
        except (OSError, WebSocketException) as error:
            raise self._lost(error) from error
        self._http.reached = True
        try:
            await self._greet(link)
        except BaseException:
            await link.close()
            raise
        return link

    async def _greet(self, link: ClientConnection) -> None:
        try:
            async with asyncio.timeout(self._http.timeout):
                await link.send(json.dumps(given(type="hello", token=self._http.token)))
                while (answer := _parse(await link.recv())).get("type") != "welcome":
                    if answer.get("type") == "error":
                        raise from_problem(answer)
        except (ConnectionClosed, TimeoutError) as error:
            if link.close_code == CloseCode.POLICY_VIOLATION and self._http.token:
                # Either the token is bad or the hello was late, and REST can tell which.
                await self._http.request("GET", "/v1/me")
            raise self._lost(error) from error

    async def _read(self, link: ClientConnection) -> None:
        self._link = link
        try:
            self._wake(link)
            self._listener.connected()
            async for frame in link:
                self._dispatch(_parse(frame))
        except ConnectionClosed:
            pass
        finally:
            self._link = None
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result(self._lost("the link dropped"))
            self._listener.disconnected()
            await link.close()

    def _dispatch(self, message: Json) -> None:
        if message.get("type") not in _ANSWERS or message.get("id") is None:
            self._listener.received(message)
        elif (answer := self._answers.get(message["id"])) and not answer.done():
            answer.set_result(from_problem(message) if message["type"] == "error" else message)

    def _wake(self, outcome: ClientConnection | DicehallError) -> None:
        for waiter in self._waiting:
            if not waiter.done():
                waiter.set_result(outcome)

    def _give_up(self, error: DicehallError) -> None:
        self._wake(error)
        self._listener.failed(error)

    def _lost(self, cause: object) -> Unreachable:
        return Unreachable(f"No socket to {self._http.server}: {str(cause) or 'timed out'}")


def _parse(frame: str | bytes) -> Json:
    try:
        message = json.loads(frame)
    except ValueError:
        message = None
    if not isinstance(message, dict):
        raise BadAnswer("The socket carried something other than a JSON object.")
    return message
