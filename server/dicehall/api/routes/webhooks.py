"""Webhooks: for your notices, for a tournament, and for the hall's public results."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection

from dicehall import results
from dicehall.api.call import Call
from dicehall.api.models.notices import Webhook
from dicehall.api.routing import RouteAccess, Routes, described
from dicehall.deliveries import receivers
from dicehall.errors import Conflict
from dicehall.games.base import Json
from dicehall.notices import topic_of
from dicehall.tournaments import access, director
from dicehall.wire import Answer, Request

routes = Routes("Being told")

Url = Annotated[
    str, Field(max_length=2000, pattern=r"^[^\x00-\x20]+$", examples=["https://bot.example/hook"])
]

TopicFor = Callable[[Call, Connection], str]
"""Gives the topic whose webhooks a request is about, or raises if the caller may not have them."""


class NewWebhook(Request):
    """Where to post news."""

    url: Url
    """An `https` or `http` address on the public internet, unless the operator allows others."""
    format: Literal["json", "text"] = "json"
    """`json` posts `{type, timestamp, data}`. `text` posts a sentence, for Discord or Slack."""


class IssuedWebhook(Webhook):
    """A new webhook, with its secret."""

    secret: str
    """Each post is signed with it, as Standard Webhooks lays down. It is not shown again."""


class Webhooks(Answer):
    """All the webhooks of an account, of a tournament or of the hall."""

    webhooks: list[Webhook]
    """Oldest first."""


def _declare(
    path: str, name: str, news: str, scope: RouteAccess, topic_for: TopicFor, **options: Any
) -> None:
    """Even a list needs the scope, because a chat room's address is a key to it."""

    @routes.get(path, scope, Webhooks, **options)
    @described(f"list_{name}s", f"List the webhooks for {news}.")
    async def list_all(call: Call, **_: str) -> Json:
        found = await call.db.read(lambda conn: receivers.webhooks_of(conn, topic_for(call, conn)))
        return {"webhooks": found}

    @routes.post(path, scope, IssuedWebhook, status=201, creates=True, errors=[Conflict], **options)
    @described(f"create_{name}", f"Have {news} posted to an address. There can be five.")
    async def create(call: Call, body: NewWebhook, **_: str) -> Any:
        await call.db.read(lambda conn: topic_for(call, conn))
        await call.hall.deliveries.poster.check(body.url, "url")

        def add(conn: Connection) -> Json:
            topic = topic_for(call, conn)
            draft = receivers.Draft(call.account.id, topic, body.format, body.url, call.public_url)
            return receivers.add_webhook(conn, draft, call.core.now())

        return await call.create(add)

    @routes.post(f"{path}/{{webhook_id}}/test", scope, Webhook, status=202, creates=True, **options)
    @described(
        f"test_{name}", f"Send a test to a webhook for {news}, and switch it on if it is off."
    )
    async def test(call: Call, webhook_id: str, **_: str) -> Any:
        send, me = call.hall.deliveries.test, call.account.id
        return await call.create(lambda conn: send(conn, topic_for(call, conn), webhook_id, me))

    @routes.delete(f"{path}/{{webhook_id}}", scope, **options)
    @described(f"delete_{name}", f"Delete a webhook for {news}, with all that waits for it.")
    async def delete(call: Call, webhook_id: str, **_: str) -> None:
        await call.db.write(
            lambda conn: receivers.remove_webhook(conn, topic_for(call, conn), webhook_id)
        )


def _of_account(call: Call, _: Connection) -> str:
    return topic_of(call.account.id)


def _of_tournament(call: Call, conn: Connection) -> str:
    tournament = call.hall.tournaments.find(conn, call.request.path_params["id"], call.viewer)
    access.check_organiser(conn, tournament.id, call.caller)
    return director.topic_of(tournament.id)


def _of_hall(_call: Call, _: Connection) -> str:
    return results.TOPIC


_declare("/v1/me/webhooks", "my_webhook", "your notices", "play", _of_account)
_declare(
    "/v1/tournaments/{id}/webhooks",
    "tournament_webhook",
    "a tournament's rounds and results",
    "organise",
    _of_tournament,
)
_declare(
    "/v1/webhooks", "hall_webhook", "the hall's public results", "login", _of_hall, moderators=True
)
