"""Being told: the inbox, Web Push, webhooks and public results."""

from collections.abc import AsyncGenerator, Iterable

from dicehall_client.calls import Calls, already_done
from dicehall_client.calls.account import AccountCalls
from dicehall_client.errors import NotFound
from dicehall_client.feed import Feed
from dicehall_client.live import Live
from dicehall_client.models.base import Page
from dicehall_client.models.notices import PublicResult, PushSettings, PushSubscription, Webhook
from dicehall_client.models.pushes import Connection, InboxNotice, Notice

_MARKED_AT_ONCE = 100


async def each_notice(
    live: Live, account: AccountCalls, after: int
) -> AsyncGenerator[Notice, None]:
    """Pushes can be lost, or overtake each other. So a push is only the cue to read the list."""
    async with live.notices() as feed:
        async for push in feed:
            if isinstance(push, Notice) and push.notice_id is None:
                yield push
            elif (isinstance(push, Connection) and push.up) or (
                isinstance(push, Notice) and (push.notice_id or 0) > after
            ):
                for notice in await account.notices(after):
                    after = notice.notice_id or after
                    yield notice


class InboxCalls(Calls):
    async def read(
        self, *, limit: int | None = None, cursor: str | None = None
    ) -> Page[InboxNotice]:
        """The notices in words, newest first."""
        return await self._http.pages(
            InboxNotice, "notices", "/v1/me/inbox", limit=limit, cursor=cursor
        )

    async def mark_read(self, notice_ids: Iterable[int]) -> None:
        ids = list(notice_ids)
        for start in range(0, max(len(ids), 1), _MARKED_AT_ONCE):
            body = {"notice_ids": ids[start : start + _MARKED_AT_ONCE]}
            await self._http.request("POST", "/v1/me/inbox/read", body=body)

    async def push_settings(self) -> PushSettings:
        return await self._http.call(PushSettings, "GET", "/v1/me/push")

    async def switch_push(self, kind: str, on: bool) -> None:
        """Choose whether one kind of notice is pushed to the account's browsers."""
        await self._http.request("PUT", "/v1/me/push/kinds/{}", kind, body={"on": on})

    async def subscribe_push(self, endpoint: str, p256dh: str, auth: str) -> PushSubscription:
        body = {"endpoint": endpoint, "keys": {"p256dh": p256dh, "auth": auth}}
        return await self._http.call(
            PushSubscription, "PUT", "/v1/me/push/subscriptions", body=body
        )

    async def unsubscribe_push(self, subscription_id: str) -> None:
        with already_done(NotFound):
            await self._http.request("DELETE", "/v1/me/push/subscriptions/{}", subscription_id)


class WebhookCalls(Calls):
    """`of` is `me`, `hall` or `tournament:ID`."""

    async def create(self, url: str, *, format: str = "json", of: str = "me") -> Webhook:
        """Its `secret` is given this once. The format `text` suits Discord and Slack."""
        path, *ids = _home(of)
        body = {"url": url, "format": format}
        return await self._http.call(Webhook, "POST", path, *ids, body=body)

    async def all(self, *, of: str = "me") -> list[Webhook]:
        answer = await self._http.json("GET", *_home(of))
        return [Webhook.read(each) for each in answer["webhooks"]]

    async def test(self, webhook_id: str, *, of: str = "me") -> Webhook:
        """Send it a test, and switch it on if it is off."""
        path, *ids = _home(of)
        return await self._http.call(Webhook, "POST", path + "/{}/test", *ids, webhook_id)

    async def delete(self, webhook_id: str, *, of: str = "me") -> None:
        path, *ids = _home(of)
        with already_done(NotFound):
            await self._http.request("DELETE", path + "/{}", *ids, webhook_id)


class ResultCalls(Calls):
    async def recent(
        self, game: str | None = None, *, limit: int | None = 50, cursor: str | None = None
    ) -> Page[PublicResult]:
        """The public matches that have finished, the latest first."""
        return await self._http.pages(
            PublicResult, "results", "/v1/results", query={"game": game}, limit=limit, cursor=cursor
        )

    def watch(self) -> Feed:
        """A `ResultListed` for each public match as it finishes."""
        return self._live.watch("results")


def _home(of: str) -> list[str]:
    """The path of some webhooks, and then the ids that go into it."""
    match of.split(":", 1):
        case ["me"]:
            return ["/v1/me/webhooks"]
        case ["hall"]:
            return ["/v1/webhooks"]
        case ["tournament", tournament]:
            return ["/v1/tournaments/{}/webhooks", tournament]
    raise ValueError(f"`of` must be me, hall or tournament:ID, not {of!r}.")
