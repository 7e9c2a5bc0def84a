"""Talk at the table."""

from typing import Any

from dicehall.api.call import Call, paged
from dicehall.api.models.online import ChatLine
from dicehall.api.routing import Routes
from dicehall.api.socket.messages import ChatText
from dicehall.games.base import Json
from dicehall.wire import Answer, Page, Request

routes = Routes("Chat")


class NewChatLine(Request):
    """Something to say."""

    text: ChatText
    """One line, of 500 characters at most."""


class ChatLines(Answer):
    """A page of a table's chat."""

    messages: list[ChatLine]
    """Oldest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


@routes.get("/v1/matches/{id}/chat", "public", ChatLines)
async def list_chat(call: Call, id: str, query: Page) -> Json:
    """Read a table's chat, without the lines of accounts that you block.

    Until the match ends, spectators' lines are shown only to accounts that have no seat in it.
    """
    found = await call.hall.chat.read(id, call.viewer, query.cursor, query.limit + 1)
    messages, following = paged(found, query.limit, lambda line: line["chat_id"])
    return {"messages": messages, "next": following}


@routes.post("/v1/matches/{id}/chat", "play", ChatLine, status=201, creates=True)
async def send_chat(call: Call, id: str, body: NewChatLine) -> Any:
    """Say something at a table, from a seat or as a spectator."""
    return await call.create(await call.hall.chat.permit(call.caller, id, body.text))
