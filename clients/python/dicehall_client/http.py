"""REST calls that are safe to repeat, and are repeated until they are answered."""

import asyncio
import json
import secrets
import ssl
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

from dicehall_client.errors import (
    BadAnswer,
    DicehallError,
    Unauthenticated,
    Unreachable,
    from_problem,
)
from dicehall_client.links import is_local, server_address
from dicehall_client.models.base import Json, Model, Page
from dicehall_client.retry import Retries

M = TypeVar("M", bound=Model)

_CONNECTIONS = 16
_PAGE_SIZE = 200


@cache
def tls_context() -> ssl.SSLContext:
    """Shared, because loading the certificates costs more than a whole match."""
    return httpx.create_ssl_context()


def given(**fields: Any) -> Json:
    """The fields that are not None: the server fills in its own defaults for the rest."""
    return {name: value for name, value in fields.items() if value is not None}


class Http:
    """Sends requests. A path is a template whose `{}` are filled with the ids that follow it."""

    def __init__(self, server: str, token: str | None, patience: float, timeout: float) -> None:
        self.server = server_address(server)
        self.token = token
        self.patience = patience
        self.timeout = timeout
        self.reached = False
        """Until a server has answered once, a refused connection is taken for a wrong address."""
        self._pool = httpx.AsyncClient(
            timeout=timeout,
            verify=tls_context(),
            trust_env=not is_local(self.server),
            headers={"User-Agent": "dicehall-client"},
        )
        # httpx's own queue slows down with the square of its length.
        self._slots = asyncio.Semaphore(_CONNECTIONS)

    async def close(self) -> None:
        await self._pool.aclose()

    async def request(
        self,
        method: str,
        path: str,
        *ids: str | int,
        body: Json | bytes | None = None,
        query: Mapping[str, Any] | None = None,
        content_type: str = "application/json",
        anonymous: bool = False,
    ) -> httpx.Response:
        """The answer to a call, after as many tries as it takes, all with one Idempotency-Key."""
        headers = {"Idempotency-Key": secrets.token_urlsafe(18)} if method == "POST" else {}
        if self.token is not None and not anonymous:
            if not (self.token and all("!" <= letter <= "~" for letter in self.token)):
                raise Unauthenticated("The token is empty, or has characters that no token has.")
            headers["Authorization"] = f"Bearer {self.token}"
        if body is not None:
            headers["Content-Type"] = content_type
        # Dots are escaped too, so that an id of `..` cannot name another route.
        segments = (quote(str(part), safe="").replace(".", "%2E") for part in ids)
        request = self._pool.build_request(
            method,
            self.server + path.format(*segments),
            params=given(**query or {}),
            headers=headers,
            content=json.dumps(body).encode() if isinstance(body, dict) else body,
        )
        retries = Retries(self.patience)
        while True:
            try:
                return await self._send(request)
            except DicehallError as error:
                if not self.reached and isinstance(error.__cause__, httpx.ConnectError):
                    raise
                await retries.after(error)

    async def json(self, method: str, path: str, *ids: str | int, **options: Any) -> Json:
        answer = _document(await self.request(method, path, *ids, **options))
        if answer is None:
            raise BadAnswer(f"{self.server} does not answer as a Dicehall server does.")
        return answer

    async def call(
        self, model: type[M], method: str, path: str, *ids: str | int, **options: Any
    ) -> M:
        return model.read(await self.json(method, path, *ids, **options))

    async def pages(
        self,
        model: type[M],
        field: str,
        path: str,
        *ids: str | int,
        query: Mapping[str, Any] | None = None,
        limit: int | None = None,
        cursor: str | None = None,
    ) -> Page[M]:
        """The first `limit` items of a paged list, or all of them."""
        page: Page[M] = Page()
        page.next = cursor
        while limit is None or len(page) < limit:
            size = _PAGE_SIZE if limit is None else min(_PAGE_SIZE, limit - len(page))
            paging = {**(query or {}), "limit": size, "cursor": page.next}
            answer = await self.json("GET", path, *ids, query=paging)
            page += map(model.read, answer[field])
            page.next = answer.get("next")
            if page.next is None:
                break
        return page

    async def _send(self, request: httpx.Request) -> httpx.Response:
        try:
            async with self._slots:
                response = await self._pool.send(request)
        except httpx.RequestError as error:
            cause = str(error) or type(error).__name__
            raise Unreachable(f"No answer from {self.server}: {cause}") from error
        self.reached = True
        if response.is_success:
            return response
        if response.is_redirect:
            target = response.headers.get("Location")
            raise BadAnswer(f"{request.url} redirects to {target}: check the server's address.")
        raise from_problem(_document(response) or {}, response.status_code, _retry_after(response))


def _document(response: httpx.Response) -> Json | None:
    try:
        document = response.json()
    except ValueError:
        return None
    return document if isinstance(document, dict) else None


def _retry_after(response: httpx.Response) -> float | None:
    header = response.headers.get("Retry-After", "")
    if header.isdecimal():
        return float(header)
    try:
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    except ValueError:
        return None
