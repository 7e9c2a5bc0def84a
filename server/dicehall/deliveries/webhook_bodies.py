"""The two forms of a webhook's body, and its signature."""

import base64
import hmac
import re

import orjson

from dicehall.deliveries.posting import Post
from dicehall.deliveries.receivers import SECRET_PREFIX
from dicehall.games.base import Json
from dicehall.times import SECOND

# A full stop can only make a link if something follows it.
_MARKUP = re.compile(r"[@#&<>*_~`|\\\[\]:/]|\.(?=\S)")
_TO_FULL_WIDTH = 0xFEE0
_NO_PREVIEWS = 4


def harmless(name: str) -> str:
    """A name that cannot mention, format or link anything in Discord or Slack.

    The two have no way of escaping in common, so each sign that either acts on gives way to its
    full-width twin. The quotation marks keep a name from beginning a list or a heading.
    """
    twins = _MARKUP.sub(lambda sign: "\u2024" if sign[0] == "." else _twin(sign[0]), name)
    return f"“{twins}”"


def _twin(sign: str) -> str:
    return chr(ord(sign) + _TO_FULL_WIDTH)


def for_chat_rooms(line: str) -> Json:
    """Discord and Slack each read their own fields, and pass over the other's."""
    discord = {"content": line, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
    return discord | {"text": line, "mrkdwn": False, "unfurl_links": False}


def signed(message: Json, delivery_id: str, secret: str, now: int) -> Post:
    """As Standard Webhooks lays down."""
    body, timestamp = orjson.dumps(message), str(now // SECOND)
    key = base64.b64decode(secret.removeprefix(SECRET_PREFIX))
    digest = hmac.digest(key, f"{delivery_id}.{timestamp}.".encode() + body, "sha256")
    headers = {
        "Content-Type": "application/json",
        "webhook-id": delivery_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
    return Post(headers, body)
