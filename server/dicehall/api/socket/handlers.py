"""What each message does. A handler gives the fields of its `ok`."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from dicehall import metrics
from dicehall.api.socket import messages
from dicehall.errors import InvalidRequest, Unauthenticated
from dicehall.games.base import Json
from dicehall.times import to_wire

if TYPE_CHECKING:
    from dicehall.api.socket.session import Session


def watch_only() -> Unauthenticated:
    return Unauthenticated("This socket said hello without a token, so it can only watch.")


async def act(session: "Session", message: messages.ActOnSocket) -> Json:
    if session.caller is None:
        raise watch_only()
    change = await session.hall.matches.act(session.caller, message.match, *message.move())
    return {"events": change.events}


async def subscribe(session: "Session", message: messages.Subscribe) -> Json:
    matches = session.hall.matches
    new = message.match not in session.matches
    if new:
        _check_room(session)
        session.matches.append(message.match)
        metrics.SUBSCRIPTIONS.inc()
    try:
        # One at a time, or resuming many matches at once would bury a reader on a slow link.
        async with session.catching_up:
            await session.drained()
            match = await matches.subscriptions.add(session, message.match, message.after)
    except BaseException:
        if new:
            drop_subscription(session, message.match)
        raise
    if match.setup.grace_until is not None and session.caller and session.caller.may("play"):
        session.hall.core.jobs.spawn(matches.attendance.arrive(match, session.account_id))
    return {}


async def unsubscribe(session: "Session", message: messages.Unsubscribe) -> Json:
    if message.match in session.matches:
        drop_subscription(session, message.match)
    return {}


def drop_subscription(session: "Session", match_id: str) -> None:
    session.matches.remove(match_id)
    session.hall.matches.subscriptions.remove(session, match_id)
    metrics.SUBSCRIPTIONS.dec()


async def chat(session: "Session", message: messages.Say) -> Json:
    if session.caller is None:
        raise watch_only()
    await session.hall.chat.say(session.caller, message.match, message.text)
    return {}


async def watch(session: "Session", message: messages.Watch) -> Json:
    topics = session.hall.core.topics
    if message.topic not in session.topics:
        _check_room(session)
        await topics.admit(message.topic, session.account_id)
        session.topics += (message.topic,)
        topics.add(message.topic, session)
    return {}


async def unwatch(session: "Session", message: messages.Unwatch) -> Json:
    if message.topic in session.topics:
        session.topics = tuple(topic for topic in session.topics if topic != message.topic)
        session.hall.core.topics.remove(message.topic, session)
    return {}


async def ping(session: "Session", message: messages.Ping) -> Json:
    return {"type": "pong", "time": to_wire(session.hall.core.now())}


async def hello(session: "Session", message: messages.Hello) -> Json:
    raise InvalidRequest("This socket has said hello already. Open another for another token.")


def _check_room(session: "Session") -> None:
    session.hall.core.limits.check_cap("subscriptions", len(session.matches) + len(session.topics))


HANDLERS: dict[str, Callable[["Session", Any], Awaitable[Json]]] = {
    "act": act,
    "subscribe": subscribe,
    "unsubscribe": unsubscribe,
    "chat": chat,
    "watch": watch,
    "unwatch": unwatch,
    "ping": ping,
    "hello": hello,
}
