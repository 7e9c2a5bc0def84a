"""What each message other than a move does. A handler gives the fields of its `ok`."""

from collections.abc import Awaitable, Callable
from typing import Any

from dicehall import metrics
from dicehall.api.socket import messages
from dicehall.api.socket.client import Client
from dicehall.errors import InvalidRequest, Unauthenticated
from dicehall.games.base import Json
from dicehall.times import to_wire


def watch_only() -> Unauthenticated:
    return Unauthenticated("This socket said hello without a token, so it can only watch.")


async def subscribe(client: Client, message: messages.Subscribe) -> Json:
    matches = client.hall.matches
    new = message.match not in client.matches
    if new:
        _check_room(client)
        client.matches.append(message.match)
        metrics.SUBSCRIPTIONS.inc()
    try:
        # One at a time, or resuming many matches at once would overwhelm a reader on a slow link.
        async with client.catching_up:
            await client.drained()
            await client.wait_for_allowance()
            match = await matches.subscriptions.add(
                client, message.match, message.after, message.state
            )
    except BaseException:
        if new:
            client.drop_subscription(message.match)
        raise
    if match.setup.grace_until is not None and client.may_play:
        client.hall.core.jobs.spawn(matches.attendance.arrive(match, client.account_id))
    return {}


async def unsubscribe(client: Client, message: messages.Unsubscribe) -> Json:
    if message.match in client.matches:
        client.drop_subscription(message.match)
    return {}


async def chat(client: Client, message: messages.Say) -> Json:
    if client.caller is None:
        raise watch_only()
    await client.wait_for_allowance()
    await client.hall.chat.say(client.caller, message.match, message.text)
    return {}


async def watch(client: Client, message: messages.Watch) -> Json:
    topics = client.hall.core.topics
    if message.topic not in client.topics:
        _check_room(client)
        await client.wait_for_allowance()
        await topics.admit(message.topic, client.account_id)
        client.topics += (message.topic,)
        topics.add(message.topic, client)
    return {}


async def unwatch(client: Client, message: messages.Unwatch) -> Json:
    if message.topic in client.topics:
        client.topics = tuple(topic for topic in client.topics if topic != message.topic)
        client.hall.core.topics.remove(message.topic, client)
    return {}


async def ping(client: Client, message: messages.Ping) -> Json:
    return {"type": "pong", "time": to_wire(client.hall.core.now())}


async def hello(client: Client, message: messages.Hello) -> Json:
    raise InvalidRequest("This socket has said hello already. Open another for another token.")


def _check_room(client: Client) -> None:
    client.hall.core.limits.check_cap("subscriptions", len(client.matches) + len(client.topics))


HANDLERS: dict[str, Callable[[Client, Any], Awaitable[Json]]] = {
    "subscribe": subscribe,
    "unsubscribe": unsubscribe,
    "chat": chat,
    "watch": watch,
    "unwatch": unwatch,
    "ping": ping,
    "hello": hello,
}
