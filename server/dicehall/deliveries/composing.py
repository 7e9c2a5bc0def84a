"""Turning a stored delivery into a request, with the names and the rights of the present."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection, select

from dicehall import results
from dicehall.core import Core
from dicehall.deliveries import tournament_news, webhook_bodies
from dicehall.deliveries.posting import Post
from dicehall.deliveries.queue import Attempt
from dicehall.deliveries.receivers import Receiver
from dicehall.deliveries.web_push import KEPT_FOR, WebPush
from dicehall.deliveries.webhook_bodies import harmless
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.notices.wording import in_words
from dicehall.storage.tables.accounts import accounts
from dicehall.times import to_wire
from dicehall.tournaments import Tournaments, access

TEST = "test"
RESULT = "result"


class NotEntitled(Exception):
    """The receiver's owner may no longer have what it is sent."""


class _Message(NamedTuple):
    data: Json
    text: str
    link: str


class Composer:
    def __init__(self, core: Core, tournaments: Tournaments, web_push: WebPush) -> None:
        self._core = core
        self._tournaments = tournaments
        self._web_push = web_push

    async def compose(self, attempt: Attempt) -> Post | None:
        """None if there is no longer anything to say."""
        receiver, (kind, stored) = attempt.receiver, attempt.news
        if kind == tournament_news.FINISHED:
            ranked = await self._tournaments.ranked(stored["tournament"])
            stored = stored | {"leaders": tournament_news.leaders(ranked)}
        message = await self._core.db.read(partial(_message, receiver, kind, stored))
        if message is None:
            return None
        now = self._core.now()
        if receiver.format == "push":
            if attempt.created_at < now - KEPT_FOR:
                return None
            shown = message.data | {"text": message.text, "link": message.link}
            shown["title"] = self._core.settings.name
            return await self._web_push.encrypted(shown, receiver, now)
        happened = stored.get("at") or to_wire(attempt.created_at)
        body = {"type": kind, "timestamp": happened, "data": message.data}
        if receiver.format == "text":
            site = self._core.settings.public_url or receiver.site
            body = webhook_bodies.for_chat_rooms(f"{message.text} {site}{message.link}")
        return webhook_bodies.signed(body, attempt.id, receiver.secret, now)


def _message(receiver: Receiver, kind: str, stored: Json, conn: Connection) -> _Message | None:
    _check_entitled(conn, receiver)
    if kind == TEST:
        return _Message(stored, "This is a test. The hall's news will be posted here.", "/")
    if receiver.topic == results.TOPIC:
        return _of_result(results.find(conn, stored["match"]))
    if receiver.topic.startswith("tournament:"):
        if (data := tournament_news.with_names(conn, stored)) is None:
            return None
        return _Message(data, tournament_news.sentence(kind, data), f"/t/{stored['tournament']}")
    quote = harmless if receiver.format == "text" else str
    return _Message(stored, *in_words(conn, receiver.account_id, [stored], quote)[0])


def _of_result(result: Json | None) -> _Message | None:
    if result is None:
        return None
    names, totals = ([seat[field] for seat in result["seats"]] for field in ("name", "total"))
    where = f" in {harmless(result['tournament_name'])}" if result["tournament"] else ""
    score = tournament_news.score(names, totals, result["winners"])
    return _Message(
        result, f"{GAMES[result['game']].name}{where}: {score}", f"/m/{result['match']}"
    )


def _check_entitled(conn: Connection, receiver: Receiver) -> None:
    owner = conn.execute(select(accounts).where(accounts.c.id == receiver.account_id)).one()
    kind, _, which = receiver.topic.partition(":")
    if owner.banned:
        raise NotEntitled("The account that set it up was banned.")
    if kind == results.TOPIC and not owner.moderator:
        raise NotEntitled("The account that set it up is no longer a moderator.")
    if kind == "tournament" and access.roles_of(conn, which, owner.id).isdisjoint(
        access.ORGANISING
    ):
        raise NotEntitled("The account that set it up is no longer an organiser.")
