"""Deleting an account.

One transaction erases the person and leaves a note. Giving up their seats takes a change to each
match's log, and leaving many tournaments takes many transactions. So those follow from the note,
and any node finishes them after a crash.
"""

from functools import partial

from sqlalchemy import Connection, delete, insert, select, update

from dicehall.accounts import Accounts
from dicehall.core import Core
from dicehall.deals import privacy as deal_privacy
from dicehall.lobby.listing import LIVE
from dicehall.matches import Match, Matches, history, referee, seating
from dicehall.matches.model import Change
from dicehall.moderation import privacy as moderation_privacy
from dicehall.privacy import receipts as others_receipts
from dicehall.seasons import privacy as season_privacy
from dicehall.storage.tables.accounts import accounts, blocks, notices, receipts, recordings, tokens
from dicehall.storage.tables.deliveries import muted_kinds, receivers
from dicehall.storage.tables.online import chat_messages, deletions, queue_entries
from dicehall.storage.tables.practice import positions, reviews
from dicehall.storage.tables.saved_rules import saved_rules
from dicehall.storage.tables.totals import account_totals
from dicehall.times import SECOND
from dicehall.tournaments import Tournaments
from dicehall.tournaments import privacy as tournament_privacy

_TOURNAMENTS_AT_ONCE = 10
_STRAGGLERS = 60 * SECOND
"""A request that was let in before the deletion may still be under way for this long."""

# Ratings stay, as bare numbers, because those of the account's opponents were worked out from them.
_BELONGINGS = (
    tokens,
    queue_entries,
    blocks,
    chat_messages,
    recordings,
    notices,
    receipts,
    saved_rules,
    receivers,
    muted_kinds,
    account_totals,
    reviews,
    positions,
)


class Deletions:
    def __init__(
        self, core: Core, accounts: Accounts, matches: Matches, tournaments: Tournaments
    ) -> None:
        self._core = core
        self._changes = accounts.changes
        self._matches = matches
        self._tournaments = tournaments
        core.jobs.every(5, self._follow_up)

    async def delete(self, account_id: str) -> None:
        async with self._core.work.bulk.turn():
            await self._core.db.write(partial(self.erase, account_id))
        await self._changes.settle()
        await self._leave_tournaments(account_id)
        await self._give_up_seats(account_id)

    def erase(self, account_id: str, conn: Connection) -> None:
        this = accounts.c.id == account_id
        name = select(accounts.c.name).where(this).with_for_update(key_share=True)
        if conn.scalar(name) is None:
            return
        others_receipts.scrub(conn, account_id)
        season_privacy.forget(conn, account_id)
        self._leave_some(account_id, conn)
        conn.execute(update(accounts).where(this).values(name=None, name_key=None))
        conn.execute(insert(deletions).values(account_id=account_id, at=self._core.now()))
        self._discard_belongings(conn, account_id)

    def _discard_belongings(self, conn: Connection, account_id: str) -> None:
        conn.execute(update(accounts).where(accounts.c.id == account_id).values(password_hash=None))
        moderation_privacy.forget(conn, account_id)
        for table in _BELONGINGS:
            conn.execute(delete(table).where(table.c.account_id == account_id))
        deal_privacy.forget(conn, account_id)
        conn.execute(delete(blocks).where(blocks.c.blocked_id == account_id))
        self._changes.announce(conn, account_id)

    async def _follow_up(self) -> None:
        now = self._core.now()
        notes = await self._core.db.read(lambda conn: conn.execute(select(deletions)).all())
        for account_id, at in notes:
            await self._leave_tournaments(account_id)
            await self._give_up_seats(account_id)
            if at <= now - _STRAGGLERS:
                await self._core.db.write(partial(self._close, account_id))

    def _close(self, account_id: str, conn: Connection) -> None:
        if conn.execute(delete(deletions).where(deletions.c.account_id == account_id)).rowcount:
            others_receipts.scrub(conn, account_id)
            self._discard_belongings(conn, account_id)

    async def _leave_tournaments(self, account_id: str) -> None:
        while await self._core.db.write(partial(self._leave_some, account_id)):
            pass

    def _leave_some(self, account_id: str, conn: Connection) -> bool:
        return tournament_privacy.forget(conn, self._tournaments, account_id, _TOURNAMENTS_AT_ONCE)

    async def _give_up_seats(self, account_id: str) -> None:
        def step(match: Match) -> Change | None:
            return _step_away(match, account_id, self._core.now())

        # Leaving a waiting match can turn the seat back into an invitation, so those come second.
        for kind in ("person", "invite"):
            unfinished = partial(history.match_ids, account_id=account_id, statuses=LIVE, kind=kind)
            for match_id in await self._core.db.read(unfinished):
                await self._matches.log.change(match_id, step)


def _step_away(match: Match, account_id: str, now: int) -> Change | None:
    held = [n for n, seat in enumerate(match.setup.seats) if seat.account_id == account_id]
    if match.ended or not held or held[0] in match.play.left:
        return None
    if account_id not in match.setup.people:
        return seating.decline(match, account_id, now)
    if match.status == "waiting" and held[0] != 0:
        return seating.leave(match, held[0], now)
    return referee.resign(match, held[0], now)
