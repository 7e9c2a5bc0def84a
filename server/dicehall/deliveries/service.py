"""Storing a delivery for each receiver, in the transaction of the change that causes it."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from dicehall import results
from dicehall.core import Core
from dicehall.core.resolver import Resolver
from dicehall.deliveries import addresses, queue, receivers, tournament_news
from dicehall.deliveries.composing import RESULT, TEST, Composer
from dicehall.deliveries.posting import Poster
from dicehall.deliveries.queue import News
from dicehall.deliveries.sending import Sender
from dicehall.deliveries.web_push import WebPush
from dicehall.games.base import Json
from dicehall.notices import Notices, topic_of
from dicehall.storage import after_commit
from dicehall.storage.tables.deliveries import muted_kinds
from dicehall.tournaments import Tournaments, director
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.store import Before


class Deliveries:
    def __init__(
        self,
        core: Core,
        notices: Notices,
        tournaments: Tournaments,
        public: results.Results,
        resolver: Resolver | None = None,
    ) -> None:
        self._now = core.now
        self._resolver = resolver or Resolver()
        self.poster = Poster(self._resolver, addresses.networks(core.settings.webhook_networks))
        self.web_push = WebPush(core.db)
        composer = Composer(core, tournaments, self.web_push)
        self._wake = Sender(core, notices, composer, self.poster).job.wake
        for time in queue.WAITS_FOR:
            core.uptime.pull_back(time)
        notices.in_transaction.append(self._notices_stored)
        tournaments.in_transaction.append(self._tournament_edited)
        public.in_transaction.append(self._result_listed)

    def test(self, conn: Connection, topic: str, webhook_id: str, account_id: str) -> Json:
        """Switch a webhook on, and send it a message."""
        webhook = receivers.revive_webhook(conn, topic, webhook_id, account_id)
        for receiver in queue.listening(conn, [topic]):
            if receiver.id == webhook_id:
                self._put(conn, receiver, [News(TEST, {"webhook": webhook_id})])
        return webhook

    def close(self) -> None:
        self._resolver.close()

    def _notices_stored(self, conn: Connection, stored: Mapping[str, Sequence[Json]]) -> None:
        if not (listening := queue.listening(conn, [topic_of(each) for each in stored])):
            return
        pushed_to = {each.account_id for each in listening if each.format == "push"}
        switches = select(muted_kinds).where(muted_kinds.c.account_id.in_(pushed_to))
        muted = {tuple(row) for row in conn.execute(switches)} if pushed_to else set()
        for receiver in listening:
            news = [
                News(notice["kind"], notice)
                for notice in stored[receiver.account_id]
                if receiver.format != "push" or (receiver.account_id, notice["kind"]) not in muted
            ]
            self._put(conn, receiver, news)

    def _tournament_edited(self, edit: TournamentEdit, before: Before) -> None:
        if listening := queue.listening(edit.conn, [director.topic_of(edit.id)]):
            news = tournament_news.of_edit(edit, before)
            for receiver in listening:
                self._put(edit.conn, receiver, news)

    def _result_listed(self, conn: Connection, match_id: str) -> None:
        for receiver in queue.listening(conn, [results.TOPIC]):
            self._put(conn, receiver, [News(RESULT, {"match": match_id})])

    def _put(self, conn: Connection, receiver: Row[Any], news: Sequence[News]) -> None:
        if news:
            queue.put(conn, receiver, news, self._now())
            after_commit(conn, self._wake)
