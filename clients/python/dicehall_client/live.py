"""Any number of feeds on one socket."""

import asyncio
from collections.abc import Iterator

from dicehall_client.errors import DicehallError
from dicehall_client.feed import Channel, Feed
from dicehall_client.http import Http, given
from dicehall_client.models.base import Json
from dicehall_client.models.pushes import PUSHES, Push
from dicehall_client.retry import Retries
from dicehall_client.socket import Socket

_ACCOUNT = Channel("account")
_TURNS = Channel("account", "turns")


class Live:
    """Keeps the server's subscriptions equal to the open feeds, and sorts the pushes among them."""

    def __init__(self, http: Http) -> None:
        self._http = http
        self.socket = Socket(http, self)
        self._feeds: dict[Channel, list[Feed]] = {}
        self._syncing: dict[Channel, asyncio.Task[None]] = {}

    def follow(self, match: str, after: int | None = None) -> Feed:
        """A match's updates, presence and chat, starting with the events after `after`."""
        return Feed(Channel("match", match), after, self._attach, self._detach)

    def watch(self, topic: str) -> Feed:
        """The pushes of `lobby`, of `results` or of `tournament:ID`."""
        return Feed(Channel("topic", topic), None, self._attach, self._detach)

    def notices(self) -> Feed:
        """The account's notices, as they happen."""
        return Feed(_ACCOUNT, None, self._attach, self._detach)

    def turns(self) -> Feed:
        """A `YourTurn` for each turn that begins in a match that the account does not follow."""
        return Feed(_TURNS, None, self._attach, self._detach)

    async def request(self, message: Json) -> Json:
        """Send a message that is safe to repeat, on as many links as it takes."""
        retries = Retries(self._http.patience)
        while True:
            try:
                return await self.socket.request(message)
            except DicehallError as error:
                if not self._http.reached:
                    raise
                await retries.after(error)

    async def close(self) -> None:
        syncing = list(self._syncing.values())
        await self.socket.close()
        await asyncio.gather(*syncing, return_exceptions=True)

    def connected(self) -> None:
        for channel in list(self._feeds):
            self._sync(channel)

    def disconnected(self) -> None:
        for task in self._syncing.values():
            task.cancel()
        self._syncing.clear()
        for feed in self._all_feeds():
            feed.mark(up=False)

    def failed(self, error: DicehallError) -> None:
        for feed in self._all_feeds():
            feed.fail(error)
        self._feeds.clear()

    def received(self, message: Json) -> None:
        channel = _channel_of(message)
        if channel is None or channel not in self._feeds:
            return
        push = PUSHES.get(message["type"], Push).read(message)
        taken = [feed.offer(push) for feed in self._feeds[channel]]
        if not all(taken) and channel not in self._syncing:
            self._sync(channel)

    def _all_feeds(self) -> Iterator[Feed]:
        return (feed for feeds in self._feeds.values() for feed in feeds)

    def _attach(self, feed: Feed) -> None:
        self._feeds.setdefault(feed.channel, []).append(feed)
        self.socket.start()
        self._sync(feed.channel)

    def _detach(self, feed: Feed) -> None:
        feeds = self._feeds.get(feed.channel, [])
        if feed in feeds:
            feeds.remove(feed)
            if not feeds:
                del self._feeds[feed.channel]
                self._sync(feed.channel)

    def _sync(self, channel: Channel) -> None:
        if self.socket.up:
            if earlier := self._syncing.get(channel):
                earlier.cancel()
            self._syncing[channel] = asyncio.create_task(self._tell_server(channel))

    async def _tell_server(self, channel: Channel) -> None:
        retries = Retries(self._http.patience)
        try:
            while channel.kind != "account":
                try:
                    await self.socket.request(self._wish(channel))
                    break
                except DicehallError as error:
                    await retries.after(error)
        except DicehallError as error:
            for feed in self._feeds.pop(channel, []):
                feed.fail(error)
        for feed in self._feeds.get(channel, []):
            feed.mark(up=True)
        del self._syncing[channel]

    def _wish(self, channel: Channel) -> Json:
        feeds = self._feeds.get(channel)
        if channel.kind == "topic":
            return {"type": "watch" if feeds else "unwatch", "topic": channel.name}
        if not feeds:
            return {"type": "unsubscribe", "match": channel.name}
        # A socket has one subscription to a match, so it starts where the earliest feed stands.
        after = min((feed.seq for feed in feeds if feed.seq is not None), default=None)
        return given(type="subscribe", match=channel.name, after=after)


def _channel_of(message: Json) -> Channel | None:
    match message:
        case {"type": "notice"}:
            return _ACCOUNT
        case {"type": "turn"}:
            return _TURNS
        case {"type": "result"}:
            return Channel("topic", "results")
        case {"type": "lobby"}:
            return Channel("topic", "lobby")
        case {"type": "tournament", "tournament": str(tournament)}:
            return Channel("topic", f"tournament:{tournament}")
        case {"type": str(), "match": str(match)}:
            return Channel("match", match)
    return None
