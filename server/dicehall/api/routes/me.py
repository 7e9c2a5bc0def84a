"""Your matches, statistics, notices and blocks."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AwareDatetime, BeforeValidator, Field
from sqlalchemy import Connection

from dicehall import errors
from dicehall.accounts import blocks
from dicehall.api.call import Call, paged
from dicehall.api.models.accounts import Account, Notice, Stats
from dicehall.api.models.matches import States, Status
from dicehall.api.routes.accounts import change_account
from dicehall.api.routing import Routes
from dicehall.games.base import Json
from dicehall.matches import history, totals
from dicehall.times import from_datetime
from dicehall.wire import Answer, Page, Query, Seq

routes = Routes("Your account")


def _rfc_3339(text: str) -> str:
    if not re.match(r"\d{4}-\d\d-\d\d[Tt ]", text):
        raise ValueError("must be an RFC 3339 time, such as 2026-03-01T19:30:00Z")
    # A `+` that was not escaped in the query string arrives as a space.
    return re.sub(r" (?=\d\d:\d\d$)", "+", text)


class MatchesWanted(Page):
    status: Status | None = None
    """Only matches with this status."""


class StatsWanted(Query):
    since: Annotated[AwareDatetime, BeforeValidator(_rfc_3339)] | None = None
    """Only matches that finished at this time or later, as for one sitting."""


class NoticesWanted(Query):
    after: Seq = 0
    """Give the notices after this `notice_id`."""
    cursor: Seq | None = None
    """The same as `after`, for clients that page every list alike."""
    limit: int = Field(default=50, ge=1, le=200)
    """How many notices to give at most."""


class Notices(Answer):
    """A page of notices."""

    notices: list[Notice]
    """Oldest first."""
    next: int | None
    """The `after` to send for more; null if there are none."""


class Blocked(Answer):
    """A page of the accounts that you block."""

    accounts: list[Account]
    """In a stable order."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


@routes.get("/v1/me/matches", "read", States)
async def list_my_matches(call: Call, query: MatchesWanted) -> Json:
    """List the matches in which you have a seat."""
    return await _page(call, query, [query.status] if query.status else history.STATUSES, "person")


@routes.get("/v1/me/invitations", "read", States)
async def list_my_invitations(call: Call, query: Page) -> Json:
    """List the matches that wait for your answer. Join one to accept."""
    return await _page(call, query, ["waiting"], "invite")


async def _page(call: Call, page: Page, statuses: Sequence[str], kind: str) -> Json:
    def read(conn: Connection) -> list[str]:
        return history.match_ids(
            conn, call.account.id, statuses, kind=kind, before=page.cursor, limit=page.limit + 1
        )

    ids, following = paged(await call.db.read(read), page.limit, str)
    return {"matches": await call.hall.matches.reading.states(ids), "next": following}


@routes.get("/v1/me/stats", "read", Stats)
async def get_my_stats(call: Call, query: StatsWanted) -> Json:
    """Read your statistics, for all time or since a given time."""
    since = None if query.since is None else from_datetime(query.since)
    return await call.db.read(lambda conn: totals.stats(conn, call.account.id, since))


@routes.get("/v1/me/notices", "read", Notices)
async def list_my_notices(call: Call, query: NoticesWanted) -> Json:
    """Fetch the notices that you missed. They are kept for 30 days."""
    after, since = query.cursor or query.after, call.hall.notices.since
    found = await call.db.read(lambda conn: since(conn, call.account.id, after, query.limit + 1))
    notices, following = paged(found, query.limit, lambda notice: notice["notice_id"])
    return {"notices": notices, "next": following}


@routes.get("/v1/me/blocks", "read", Blocked)
async def list_blocks(call: Call, query: Page) -> Json:
    """List the accounts that you block."""
    found = await call.db.read(
        lambda conn: blocks.list_blocked(conn, call.account.id, query.cursor, query.limit + 1)
    )
    accounts, following = paged(found, query.limit, lambda account: account.id)
    return {"accounts": [account.wire() for account in accounts], "next": following}


@routes.put("/v1/me/blocks/{account_id}", "play", errors=[errors.Conflict, errors.InvalidRequest])
async def block_account(call: Call, account_id: str) -> None:
    """Hide an account's chat from you, and keep the two of you out of each other's matches."""
    await _change_blocks(call, blocks.block, account_id)


@routes.delete("/v1/me/blocks/{account_id}", "play")
async def unblock_account(call: Call, account_id: str) -> None:
    """Stop blocking an account."""
    await _change_blocks(call, blocks.unblock, account_id)


async def _change_blocks(call: Call, change: Any, other_id: str) -> None:
    def write(conn: Connection) -> None:
        change(conn, call.account.id, other_id)
        call.hall.accounts.changes.announce(conn, call.account.id)

    await change_account(call, write)
