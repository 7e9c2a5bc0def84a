"""What a client may send on the socket."""

from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from dicehall.api.models.actions import Act
from dicehall.wire import Id, Line, Request, Seq

MessageId = Annotated[str, Field(max_length=256)] | Annotated[int, Field(ge=-(2**63), lt=2**63)]
MAX_CHAT = 500
ChatText = Annotated[str, Field(min_length=1, max_length=MAX_CHAT, examples=["Good game"]), Line]


class Sent(Request):
    id: MessageId | None = None
    """If given, the answer carries it."""


class Hello(Sent):
    """The first message, due within 10 seconds. It is answered by `welcome`."""

    type: Literal["hello"]
    token: str | None = None
    """Without one, the socket can only watch."""


class Subscribe(Sent):
    """Follow a match: an `update` comes at once, then one for each change."""

    type: Literal["subscribe"]
    match: Id
    """The match's id."""
    after: Seq | None = None
    """The last `seq` that you have. The events after it come first."""
    state: bool = True
    """If false, each `update` after the first has its events and no `state`."""


class Unsubscribe(Sent):
    """Stop following a match."""

    type: Literal["unsubscribe"]
    match: Id
    """The match's id."""


class ActOnSocket(Act, Sent):
    """Make a move, as over REST. It does not subscribe. Its `ok` has the move's events."""

    type: Literal["act"]
    match: Id
    """The match's id."""


class Say(Sent):
    """Say something at a table."""

    type: Literal["chat"]
    match: Id
    """The match's id."""
    text: ChatText
    """One line of text."""


class Watch(Sent):
    """Follow the lobby or a tournament."""

    type: Literal["watch"]
    topic: Id
    """`lobby`, or `tournament:ID`."""


class Unwatch(Sent):
    """Stop following a topic."""

    type: Literal["unwatch"]
    topic: Id
    """As given to `watch`."""


class Ping(Sent):
    """Ask for a `pong`, which has the server's time."""

    type: Literal["ping"]


Message = Hello | Subscribe | Unsubscribe | ActOnSocket | Say | Watch | Unwatch | Ping

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])
MESSAGE_ID: TypeAdapter[str | int] = TypeAdapter(MessageId, config={"strict": True})
