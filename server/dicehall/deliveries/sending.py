"""Sending what waits: outside any transaction, and to each receiver apart from the others."""

import logging
from functools import partial

from sqlalchemy import Connection

from dicehall.core import Core
from dicehall.deliveries import queue
from dicehall.deliveries.composing import Composer, NotEntitled
from dicehall.deliveries.posting import NotDelivered, Poster
from dicehall.deliveries.queue import Attempt
from dicehall.errors import Unavailable
from dicehall.notices import Notices

log = logging.getLogger(__name__)

AT_ONCE = 400
"""How many receivers a node may be waiting for."""
FAILING_AT_ONCE = 100
"""How many of them may be ones whose last attempt failed, so that those cannot crowd others out."""

_BEGUN_TOGETHER = 8
_GONE = 410


class Sender:
    def __init__(self, core: Core, notices: Notices, composer: Composer, poster: Poster) -> None:
        self._core = core
        self._notices = notices
        self._composer = composer
        self._poster = poster
        self._under_way: dict[str, bool] = {}
        """For each receiver with an attempt on this node, whether its last one failed."""
        self.job = core.jobs.every(1, self._begin_attempts)

    async def _begin_attempts(self) -> None:
        """A few at a time, so that news for a crowd keeps no move waiting for the database."""
        db, now = self._core.db, self._core.now()
        room = min(AT_ONCE - len(self._under_way), _BEGUN_TOGETHER)
        due = await db.read(lambda conn: queue.due(conn, now, room))
        spare = max(FAILING_AT_ONCE - sum(self._under_way.values()), 0)
        chosen = [row.id for row in due if not row.failures]
        chosen += [row.id for row in due if row.failures][:spare]
        if ids := sorted(set(chosen) - self._under_way.keys()):
            taken = await db.write(lambda conn: [queue.take(conn, each, now) for each in ids])
            for attempt in filter(None, taken):
                self._under_way[attempt.receiver.id] = attempt.receiver.failures > 0
                self._core.jobs.spawn(self._make(attempt))
            self.job.wake()

    async def _make(self, attempt: Attempt) -> None:
        try:
            await self._core.db.write(await self._outcome(attempt))
        finally:
            del self._under_way[attempt.receiver.id]
            self.job.wake()

    async def _outcome(self, attempt: Attempt) -> partial[None]:
        """Try, and give the transaction that records how it went."""
        try:
            if (post := await self._composer.compose(attempt)) is not None:
                await self._poster.send(attempt.receiver.url, post)
        except NotEntitled as refusal:
            return partial(self._switch_off, attempt, str(refusal))
        except NotDelivered as failure:
            return partial(self._failed, attempt, failure)
        except Unavailable:
            raise
        except Exception:
            log.exception("Delivery %s could not be made", attempt.id)
            return partial(self._failed, attempt, NotDelivered("The hall failed to send it."))
        return partial(queue.finish, attempt=attempt, now=self._core.now(), delivered=bool(post))

    def _failed(self, attempt: Attempt, failure: NotDelivered, conn: Connection) -> None:
        now, reason = self._core.now(), str(failure)
        if attempt.receiver.format == "push" and failure.status in (404, _GONE):
            queue.switch_off(conn, attempt.receiver, reason, now)  # the browser has unsubscribed
        elif not queue.fail(conn, attempt, reason, now) or failure.status == _GONE:
            self._switch_off(attempt, reason, conn)

    def _switch_off(self, attempt: Attempt, reason: str, conn: Connection) -> None:
        receiver = attempt.receiver
        if not queue.switch_off(conn, receiver, reason, self._core.now()):
            return
        tell = partial(self._notices.send, conn, [receiver.account_id])
        kind, _, which = receiver.topic.partition(":")
        if receiver.format == "push":
            tell("push_switched_off")
        else:
            about = {"tournament": which} if kind == "tournament" else {}
            tell("webhook_switched_off", webhook=receiver.id, **about)
