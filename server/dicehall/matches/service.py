"""What people do to matches. REST and the socket both come through these calls."""

import asyncio
from collections.abc import Sequence
from functools import partial

from sqlalchemy import Connection

from dicehall.accounts import Account, Accounts, Caller
from dicehall.core import Core
from dicehall.futures import settle
from dicehall.games.base import Action, Json
from dicehall.matches import claims, history, referee, seating, views
from dicehall.matches.attendance import Attendance, hold_for_absent
from dicehall.matches.blocks import check_blocks, kept_apart
from dicehall.matches.cache import MatchCache
from dicehall.matches.computers import Choose, Computers
from dicehall.matches.creation import Plan, insert_match
from dicehall.matches.effects import MatchEffects
from dicehall.matches.listeners import Listeners
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match
from dicehall.matches.moves import Moves
from dicehall.matches.oversight import check_may_read
from dicehall.matches.presence import Presence
from dicehall.matches.reading import Reading
from dicehall.matches.rematch_pushes import push_rematches
from dicehall.matches.subscriptions import Subscriptions
from dicehall.matches.timers import Timers
from dicehall.storage import after_commit


class Matches:
    def __init__(self, core: Core, accounts: Accounts, choose: Choose) -> None:
        self._core = core
        self.listeners = Listeners(core.outbox)
        self._effects = MatchEffects(core, self.listeners)
        self.cache = MatchCache(core)
        self.log = MatchLog(core, self.cache, self._effects)
        self.attendance = Attendance(core, self.cache, self.log)
        self.moves = Moves(core, self.cache, self.log, self.attendance)
        self.subscriptions = Subscriptions(core, self.cache)
        self.reading = Reading(core, self.cache)
        self.presence = Presence(core, self.cache)
        self._computers = Computers(core, self.cache, self.log, choose)
        Timers(core, self.cache, self.log, self._computers, self.attendance)
        push_rematches(self.listeners, core.bus, self.cache)
        accounts.changes.listeners.append(self.cache.renamed)

    def state(self, match: Match) -> Json:
        return views.state(match, self._core)

    async def view(self, match_id: str, viewer: str | None) -> Match:
        """The match as it stands. A private one is `NotFound` to outsiders."""
        match = await self.cache.current(match_id)
        await check_may_read(self._core.db, match.setup, viewer)
        return match

    async def act(
        self, caller: Caller, match_id: str, action: Action, seq: int | None, salt: str | None
    ) -> Change:
        """`moves.make`, for a caller that awaits the answer."""
        outcome: asyncio.Future[Change] = asyncio.get_running_loop().create_future()
        self.moves.make(caller, match_id, (action, seq, salt), partial(_pass_on, outcome))
        return await outcome

    def create(self, conn: Connection, plan: Plan, *, announce: bool = True) -> Match:
        """Make a match in the caller's transaction. `announce` sends `match_ready` if it starts."""
        check_blocks(conn, plan.seats)
        match = insert_match(conn, plan, self._core)
        after_commit(conn, lambda: self._created(match))
        self._effects.publish_creation(conn, match, announce)
        return match

    def _created(self, match: Match) -> None:
        self.cache.adopt(match)
        if match.computer_to_move:
            self._computers.play(match.setup.id)

    def check_room(self, conn: Connection, account_id: str) -> None:
        """Raise `RateLimited` if the account has as many unfinished matches as it may."""
        if self._core.limits.enabled:
            self._core.limits.check_cap("open_matches", history.count_open(conn, account_id))

    async def join(self, account: Account, match_id: str) -> Match:
        lot = self._core.chance.below
        apart = await self._core.db.read(lambda conn: kept_apart(conn, [account.id]))

        def is_there(player: str) -> bool:
            return player == account.id or self.presence.is_at_table(match_id, player)

        def decide(match: Match) -> Change | None:
            now = self._core.now()
            joined = seating.join(match, account, apart, lot, now)
            return joined and hold_for_absent(joined, is_there, now)

        if self._core.limits.enabled and decide(await self.cache.current(match_id)) is not None:
            await self._core.db.read(lambda conn: self.check_room(conn, account.id))
        change = await self.log.change(match_id, decide)
        return await self.attendance.arrive(change.match, account.id)

    async def decline(self, account_id: str, match_id: str) -> Match:
        now = self._core.now
        return (
            await self.log.change(match_id, lambda m: seating.decline(m, account_id, now()))
        ).match

    async def cancel(self, account_id: str, match_id: str) -> Match:
        now = self._core.now
        return (
            await self.log.change(match_id, lambda m: seating.cancel(m, account_id, now()))
        ).match

    async def claim(self, account_id: str, match_id: str) -> Match:
        def decide(match: Match) -> Change:
            present = self.presence.of(match.setup)["present"]
            return claims.claim(match, account_id, present, self._core.now())

        return (await self.log.change(match_id, decide)).match

    async def rule(self, match_id: str, winners: Sequence[int]) -> None:
        """Stop a match, unless it has ended. Without winners it is abandoned."""
        now = self._core.now
        await self.log.change(
            match_id, lambda m: None if m.ended else referee.rule(m, winners, now())
        )

    async def remove_seat(self, match_id: str, seat: int) -> None:
        """Take one seat out of play by a ruling. The others play on while two remain."""

        def decide(match: Match) -> Change | None:
            if match.status != "playing" or seat in match.play.left:
                return None
            return referee.resign(match, seat, self._core.now(), ruling=True)

        await self.log.change(match_id, decide)


def _pass_on(outcome: asyncio.Future[Change], answer: Change | Exception, _: bytes) -> None:
    settle(outcome, answer, answer if isinstance(answer, Exception) else None)
