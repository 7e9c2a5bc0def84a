"""What a handler is given about the request that it serves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel
from sqlalchemy import Connection
from starlette.requests import Request

from dicehall.accounts import Account, Caller, tokens
from dicehall.accounts.receipts import Receipt
from dicehall.api.addresses import client_address
from dicehall.core.work import Requester, requester
from dicehall.hall import Hall
from dicehall.storage.database import Work

T = TypeVar("T")


class Call:
    def __init__(self, hall: Hall, request: Request, caller: Caller | None) -> None:
        self.hall = hall
        self.core = hall.core
        self.db = hall.core.db
        self.request = request
        self.visitor = caller
        """The caller, or None on a public route without a token."""
        self.receipt: Receipt | None = None
        key = self.viewer or self.address
        requester.set(Requester(key, refusable=True, hang_up=partial(_hang_up, request)))

    @property
    def caller(self) -> Caller:
        assert self.visitor is not None, "only a public route can have no caller"
        return self.visitor

    @property
    def account(self) -> Account:
        return self.caller.account

    @property
    def viewer(self) -> str | None:
        """The caller's account id, if there is a caller."""
        return None if self.visitor is None else self.visitor.account.id

    @property
    def address(self) -> str:
        peer = self.request.client.host if self.request.client else ""
        forwarded = self.request.headers.getlist("x-forwarded-for")
        return client_address(peer, forwarded, self.core.settings.trusted_proxies)

    @property
    def public_url(self) -> str:
        return self.core.settings.public_url or str(self.request.base_url).rstrip("/")

    def new_token(self) -> str:
        return tokens.new_token() if self.receipt is None else self.receipt.token()

    async def create(self, work: Work[Any]) -> Any:
        """Commit `work`, whose result is the answer, together with the request's receipt."""

        def with_receipt(conn: Connection) -> Any:
            answer = as_json(work(conn))
            if self.receipt is not None:
                self.receipt.keep(conn, answer, self.core.now())
            return answer

        return await self.db.write(with_receipt)


async def _hang_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def as_json(answer: Any) -> Any:
    return answer.model_dump(mode="json") if isinstance(answer, BaseModel) else answer


def paged(found: Sequence[T], limit: int, cursor: Callable[[T], object]) -> tuple[list[T], Any]:
    """A page and its `next`, from a query that asked for one more than `limit`."""
    return list(found[:limit]), cursor(found[limit - 1]) if len(found) > limit else None
