"""Web Push: notices for a browser whose pages are closed."""

from typing import Annotated

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call
from dicehall.api.models.notices import PushSubscription
from dicehall.api.routes.webhooks import Url
from dicehall.api.routing import Routes
from dicehall.deliveries import receivers, web_push
from dicehall.errors import NotFound
from dicehall.games.base import Json
from dicehall.notices import topic_of
from dicehall.notices.wording import KINDS
from dicehall.wire import Answer, Request

routes = Routes("Being told")

Base64Url = Annotated[str, Field(max_length=128, pattern=r"^[A-Za-z0-9_-]+={0,2}$")]


class BrowserKeys(Request):
    """The keys with which a message is encrypted for one browser."""

    p256dh: Base64Url
    """Its public key."""
    auth: Base64Url
    """Its authentication secret."""


class NewPushSubscription(Request):
    """These two fields of what a browser's `PushSubscription.toJSON()` gives."""

    endpoint: Url
    """Its address at the browser's push service."""
    keys: BrowserKeys
    """Its keys."""


class PushSwitch(Answer):
    """Whether one kind of notice is pushed to you."""

    kind: str
    """A notice's `kind`."""
    label: str
    """What the kind means, in a few words."""
    on: bool
    """Every kind begins on."""


class PushSettings(Answer):
    """What a browser needs to subscribe, and what is pushed where."""

    public_key: str
    """The hall's VAPID key, which a browser takes as its `applicationServerKey`."""
    kinds: list[PushSwitch]
    """They hold for all your browsers."""
    subscriptions: list[PushSubscription]
    """Oldest first."""


class SwitchChange(Request):
    """A switch's new position."""

    on: bool
    """Whether to push this kind of notice."""


@routes.get("/v1/me/push", "login", PushSettings)
async def get_push_settings(call: Call) -> Json:
    """Read the hall's key for Web Push, your switches and your subscriptions."""
    key = await call.hall.deliveries.web_push.key()

    def read(conn: Connection) -> Json:
        muted = receivers.muted_by(conn, call.account.id)
        return {
            "public_key": key.public,
            "kinds": [
                {"kind": kind, "label": words.label, "on": kind not in muted}
                for kind, words in KINDS.items()
            ],
            "subscriptions": receivers.devices_of(conn, call.account.id),
        }

    return await call.db.read(read)


@routes.put("/v1/me/push/kinds/{kind}", "login")
async def set_push_switch(call: Call, kind: str, body: SwitchChange) -> None:
    """Choose whether one kind of notice is pushed. The inbox and webhooks still get every kind."""
    if kind not in KINDS:
        raise NotFound("There is no such kind of notice. GET /v1/me/push lists them.")
    await call.db.write(lambda conn: receivers.set_muted(conn, call.account.id, kind, not body.on))


@routes.put("/v1/me/push/subscriptions", "login", PushSubscription)
async def subscribe_to_push(call: Call, body: NewPushSubscription) -> Json:
    """Have your notices pushed to a browser, until this login ends.

    Sending the same `endpoint` again renews it. An eleventh browser replaces the oldest.
    """
    await call.hall.deliveries.poster.check(body.endpoint, "endpoint")
    keys = await web_push.browser_keys(body.keys.p256dh, body.keys.auth)
    me, now = call.account.id, call.core.now()
    draft = receivers.Draft(me, topic_of(me), "push", body.endpoint, call.public_url)
    return await call.db.write(
        lambda conn: receivers.add_device(conn, draft, keys, call.caller.token_id, now)
    )


@routes.delete("/v1/me/push/subscriptions/{subscription_id}", "login")
async def unsubscribe_from_push(call: Call, subscription_id: str) -> None:
    """Stop pushing to a browser."""
    await call.db.write(
        lambda conn: receivers.remove_device(conn, call.account.id, subscription_id)
    )
