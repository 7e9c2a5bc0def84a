"""One POST to an address that a user gave.

The host is looked up once, every address that it has is checked, and the connection is made to one
of those. The transport is used without a client, so there is no proxy, redirect, cookie or log.
"""

import asyncio
import ssl
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from dicehall import __version__
from dicehall.core.resolver import Purpose, Resolver
from dicehall.deliveries.addresses import Network, may_reach
from dicehall.errors import InvalidRequest

if TYPE_CHECKING:
    import httpx

ATTEMPT_SECONDS = 10
_CONNECT_SECONDS = 4
_CHECK_SECONDS = 3

_PRIVATE = "It leads to a private, loopback or link-local address, which this hall does not allow."


class Post(NamedTuple):
    headers: Mapping[str, str]
    body: bytes


class NotDelivered(Exception):
    """Its text is shown to the receiver's owner."""

    def __init__(self, reason: str, status: int | None = None) -> None:
        super().__init__(reason)
        self.status = status


class Poster:
    def __init__(self, resolver: Resolver, allowed: Sequence[Network]) -> None:
        self._resolver = resolver
        self._allowed = allowed
        self.seconds: float = ATTEMPT_SECONDS

    async def check(self, text: str, field: str) -> None:
        """Refuse an address that is sure to fail. One that cannot be looked up just now may not."""
        try:
            url = _parse(text)
            with suppress(OSError):
                async with asyncio.timeout(_CHECK_SECONDS):
                    await self._addresses(url, "check")
        except NotDelivered as refusal:
            raise InvalidRequest(f"{field}: {refusal}") from None

    async def send(self, text: str, post: Post) -> None:
        """Raises `NotDelivered` unless the answer's status is 2xx. Its body is never read."""
        tls = await asyncio.to_thread(_tls)
        url = _parse(text)
        try:
            async with asyncio.timeout(self.seconds):
                status = await _post(url, await self._addresses(url, "delivery"), post, tls)
        except TimeoutError:
            raise NotDelivered(f"It did not answer within {self.seconds:g} seconds.") from None
        except OSError:
            raise NotDelivered("Its host's name could not be found.") from None
        if not 200 <= status < 300:
            aside = " Redirects are not followed." if 300 <= status < 400 else ""
            raise NotDelivered(f"It answered with the status {status}.{aside}", status)

    async def _addresses(self, url: "httpx.URL", purpose: Purpose) -> list[str]:
        addresses = await self._resolver.addresses(url.raw_host.decode(), purpose)
        if not all(may_reach(address, self._allowed) for address in addresses):
            raise NotDelivered(_PRIVATE)
        return addresses


def origin_of(text: str) -> str:
    url = _parse(text)
    return f"{url.scheme}://{url.netloc.decode()}"


def _parse(text: str) -> "httpx.URL":
    import httpx  # a hall that delivers nothing need not load it

    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text)
        if url.userinfo:
            raise NotDelivered("It must not hold a user's name or password.")
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 65536:
            return url
    raise NotDelivered("It must be a web address, such as https://example.org/hook.")


@cache
def _tls() -> ssl.SSLContext:
    import httpx

    return httpx.create_ssl_context()


async def _post(url: "httpx.URL", addresses: list[str], post: Post, tls: ssl.SSLContext) -> int:
    import httpx

    headers = {**post.headers, "Host": url.netloc.decode(), "User-Agent": f"Dicehall/{__version__}"}
    # The certificate is verified against this name, not against the address.
    extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}
    reason = "No connection could be made to it."
    async with httpx.AsyncHTTPTransport(verify=tls) as transport:
        for address in addresses:
            target = url.copy_with(host=address)
            request = httpx.Request(
                "POST", target, headers=headers, content=post.body, extensions=extensions
            )
            try:
                response = await transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                if "CERTIFICATE_VERIFY_FAILED" in str(error):
                    reason = "Its certificate could not be verified."
            except (httpx.TransportError, OSError):
                raise NotDelivered("It broke off, or its answer was not HTTP.") from None
            else:
                await response.aclose()
                return response.status_code
    raise NotDelivered(reason)
