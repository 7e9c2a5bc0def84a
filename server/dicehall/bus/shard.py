"""One server of the bus: a connection that publishes, and one that is subscribed.

redis-py's own cluster pub/sub polls the shards in turn, which delays a message by the others'
time-outs, and does not say when a subscription lapsed. So only its connections are used.
"""

import asyncio
from collections import deque
from typing import Any, Protocol

from redis import ResponseError
from redis.asyncio.connection import AbstractConnection

from dicehall.bus.layout import FAILURES, Address, Connector

PAUSE = 0.25
_MAX_UNSENT = 20_000
_PING_SECONDS = 1.0
_MOST_SILENCES = 5
"""Pings are counted rather than seconds, so that a pause of this node is not taken for a fault."""

Receivers = asyncio.Future[int | None]
"""How many nodes got a message. None if it may have been lost."""


class Watcher(Protocol):
    """What a shard reports."""

    def received(self, data: bytes) -> None: ...

    def lost(self) -> None:
        """A message from this node may not have been published."""

    def missed(self) -> None:
        """A subscription is in effect that should have been so sooner."""

    def changed(self, trouble: Exception | None) -> None:
        """The shard has come up; or it has failed, refused something or given up a slot."""


class Shard:
    def __init__(
        self, connector: Connector, address: Address, sharded: bool, watcher: Watcher
    ) -> None:
        self._connector = connector
        self._address = address
        self._watcher = watcher
        self._prefix = b"s" if sharded else b""
        self.up = False
        self.wanted: set[bytes] = set()
        self._subscribed: set[bytes] = set()
        """As the server has confirmed."""
        self._unsent: list[tuple[bytes, bytes, bytes]] = []
        self._counted: dict[int, Receivers] = {}
        """By the message's place in `_unsent`."""
        self._to_send = asyncio.Event()
        self._all_sent = asyncio.Event()
        self._all_sent.set()
        self._publish = self._prefix + b"publish"
        self._silences = {"publishing": 0, "subscribed": 0}
        """For each connection, how many pings have fallen due while it owed an answer."""
        self._to_change = asyncio.Event()
        self._changes = _Changes()
        self._unconfirmed: deque[_Changes] = deque()
        self._latest: dict[bytes, _Changes] = {}
        """For each channel, the last change to it that is not confirmed yet."""

    def publish(self, channel: bytes, data: bytes, receivers: Receivers | None = None) -> None:
        """Whatever is waiting goes in one write. While the server is away, messages are dropped."""
        if not self.up or len(self._unsent) >= _MAX_UNSENT:
            self._drop({0: receivers} if receivers else {})
            return
        if receivers is not None:
            self._counted[len(self._unsent)] = receivers
        if not self._unsent:
            self._all_sent.clear()
            self._to_send.set()
        self._unsent.append((self._publish, channel, data))

    async def flushed(self) -> None:
        await self._all_sent.wait()

    def subscribe(self, channel: bytes, *, late: bool = False) -> None:
        self.wanted.add(channel)
        self._change(channel, late or not self.up)

    def unsubscribe(self, channel: bytes) -> None:
        self.wanted.discard(channel)
        self._change(channel, late=False)

    def confirmation(self, channel: bytes) -> asyncio.Future[None] | None:
        """Done once the server has dealt with the subscription. None if there is no use waiting."""
        return changes.confirmed if self.up and (changes := self._latest.get(channel)) else None

    def renew(self) -> None:
        """Ask again for the channels that the server has refused or dropped."""
        for channel in self.wanted - self._subscribed - self._latest.keys():
            self._change(channel, late=True)

    async def run(self) -> None:
        while True:
            try:
                await self._serve()
            except* FAILURES as failures:
                self._watcher.changed(failures.exceptions[0])
            await asyncio.sleep(PAUSE)

    async def _serve(self) -> None:
        connect = self._connector.connect
        try:
            async with (
                connect(self._address) as publishing,
                connect(self._address) as subscribed,
                asyncio.TaskGroup() as tasks,
            ):
                for channel in self.wanted:
                    self._change(channel, late=True)
                tasks.create_task(self._keep_alive())
                tasks.create_task(self._send(publishing))
                tasks.create_task(self._send_changes(subscribed))
                tasks.create_task(self._receive(subscribed))
        finally:
            self._reset()

    def _reset(self) -> None:
        self.up = False
        if not self._all_sent.is_set():
            self._drop(self._counted)
        self._unsent, self._counted = [], {}
        self._all_sent.set()
        for changes in (*self._unconfirmed, self._changes):
            changes.confirmed.set_result(None)
        self._changes = _Changes()
        self._unconfirmed.clear()
        self._latest.clear()
        self._subscribed.clear()

    def _drop(self, counted: dict[int, Receivers]) -> None:
        self._watcher.lost()
        _tell(counted, [])

    async def _keep_alive(self) -> None:
        silences = self._silences = dict.fromkeys(self._silences, 0)
        while max(silences.values()) < _MOST_SILENCES:
            silences["subscribed"] += 1
            silences["publishing"] += not self._all_sent.is_set()
            self._to_change.set()
            await asyncio.sleep(_PING_SECONDS)
        raise TimeoutError

    async def _send(self, connection: AbstractConnection) -> None:
        while True:
            await self._to_send.wait()
            self._to_send.clear()
            batch, counted = self._unsent, self._counted
            self._unsent, self._counted = [], {}
            replies: list[Any] = []
            try:
                await connection.send_packed_command(connection.pack_commands(batch))
                replies = [await _reply(connection) for _ in batch]
                self._silences["publishing"] = 0
            finally:
                _tell(counted, replies)
            if refusal := next((each for each in replies if type(each) is not int), None):
                self._watcher.lost()
                self._watcher.changed(refusal)
            if not self._unsent:
                self._all_sent.set()

    def _change(self, channel: bytes, late: bool) -> None:
        changes = self._latest[channel] = self._changes
        changes.channels.add(channel)
        changes.late |= late
        self._to_change.set()

    async def _send_changes(self, connection: AbstractConnection) -> None:
        """Each lot ends in a ping, whose answer confirms it and shows that the server lives."""
        while True:
            await self._to_change.wait()
            self._to_change.clear()
            changes, self._changes = self._changes, _Changes()
            self._unconfirmed.append(changes)
            # One command for each, because a cluster takes only one slot's channels at a time.
            commands: list[tuple[bytes, ...]] = [
                (self._prefix + (b"subscribe" if each in self.wanted else b"unsubscribe"), each)
                for each in changes.channels
            ]
            await connection.send_packed_command(connection.pack_commands([*commands, (b"ping",)]))

    async def _receive(self, connection: AbstractConnection) -> None:
        message = self._prefix + b"message"
        while True:
            reply = await _reply(connection)
            if isinstance(reply, ResponseError):
                self._watcher.changed(reply)
            elif reply[0] == message:
                self._watcher.received(reply[2])
            elif reply == b"PONG" or reply[0] == b"pong":
                self._silences["subscribed"] = 0
                self._confirm(self._unconfirmed.popleft())
            elif reply[0] == self._prefix + b"subscribe":
                self._subscribed.add(reply[1])
            else:
                self._unsubscribed(reply[1])

    def _unsubscribed(self, channel: bytes) -> None:
        self._subscribed.discard(channel)
        if channel in self.wanted and channel not in self._latest:
            self._watcher.changed(ResponseError("a slot has moved"))

    def _confirm(self, changes: "_Changes") -> None:
        for channel in changes.channels:
            if self._latest.get(channel) is changes:
                del self._latest[channel]
        changes.confirmed.set_result(None)
        if changes.late:
            self._watcher.missed()
        if not self.up:
            self.up = True
            self._watcher.changed(None)


class _Changes:
    """The channels to subscribe to or leave in one write."""

    def __init__(self) -> None:
        self.channels: set[bytes] = set()
        self.late = False
        self.confirmed: asyncio.Future[None] = asyncio.get_running_loop().create_future()


async def _reply(connection: AbstractConnection) -> Any:
    """A refusal is given rather than raised, since the replies after it still count."""
    try:
        return await connection.read_response()
    except ResponseError as refusal:
        return refusal


def _tell(counted: dict[int, Receivers], replies: list[Any]) -> None:
    for place, receivers in counted.items():
        reply = replies[place] if replies else None
        if not receivers.done():
            receivers.set_result(reply if isinstance(reply, int) else None)
