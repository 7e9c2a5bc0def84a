"""Your notices, as a person reads them."""

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call, paged
from dicehall.api.models.notices import InboxNotice
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.notices import inbox
from dicehall.wire import Answer, Query, Request, Seq

routes = Routes("Being told")


class InboxWanted(Query):
    limit: int = Field(default=50, ge=1, le=200)
    """How many notices to give at most."""
    cursor: Seq | None = None
    """The `next` of the page before."""


class Inbox(Answer):
    """A page of your notices, in words."""

    notices: list[InboxNotice]
    """Newest first."""
    unread: int
    """How many of your newest 100 notices have not been read."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class NoticesRead(Request):
    """Notices that you have read."""

    notice_ids: list[Seq] = Field(max_length=inbox.COUNTED)
    """Any that are not yours, or that have been forgotten, are passed over."""


@routes.get("/v1/me/inbox", "read", Inbox)
async def get_inbox(call: Call, query: InboxWanted) -> Json:
    """Read your notices as sentences, newest first. They are kept for 30 days."""

    def read(conn: Connection) -> Json:
        found = inbox.page(conn, call.account.id, query.cursor, query.limit + 1)
        notices, following = paged(found, query.limit, lambda notice: str(notice["notice_id"]))
        unread = inbox.count_unread(conn, call.account.id)
        return {"notices": notices, "unread": unread, "next": following}

    return await call.db.read(read)


@routes.post("/v1/me/inbox/read", "play")
async def mark_notices_read(call: Call, body: NoticesRead) -> None:
    """Mark notices as read, on all your devices."""
    await call.db.write(lambda conn: inbox.mark_read(conn, call.account.id, body.notice_ids))
