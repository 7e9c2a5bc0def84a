"""The queue. Any node may propose a pair; the locks on the two entries let one match be made."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import Connection

from dicehall.accounts import Account
from dicehall.core import Core
from dicehall.errors import Forbidden
from dicehall.games import GAMES
from dicehall.games.base import Game, Options
from dicehall.lobby import entries
from dicehall.lobby.entries import QueueStatus
from dicehall.lobby.pairs import Pair, Pool, make_pairs
from dicehall.matches import Matches, Plan, Seat
from dicehall.notices import Notices
from dicehall.times import SECOND

TURN_SECONDS = 60
LAPSES_AFTER = 30 * SECOND
_NOTED_EVERY = SECOND


class Queue:
    def __init__(
        self, core: Core, matches: Matches, notices: Notices, is_connected: Callable[[str], bool]
    ) -> None:
        self._core = core
        self._db = core.db
        self._matches = matches
        self._notices = notices
        self._is_connected = is_connected
        self._sweeping = asyncio.Lock()
        self._sweeps_begun = 0
        core.jobs.every(1, self._sweep)
        core.jobs.every(30, lambda: core.db.write(entries.drop_obsolete))
        for time in entries.TIMES:
            core.uptime.pull_back(time)

    async def enter(
        self, account: Account, game: Game[Any, Any], options: Options, rated: bool
    ) -> QueueStatus:
        if rated and account.guest:
            raise Forbidden("A rated match needs a registered account. Register, then queue.")
        pool = Pool(game.id, options.model_dump_json(), rated)

        def write(conn: Connection) -> None:
            if entries.status_of(conn, account.id).status != "matched":
                self._matches.check_room(conn, account.id)
                entries.enter(conn, account.id, pool, self._core.now())

        # Committing before looking means that of two who enter at once, one must see the other.
        await self._db.write(write)
        await self._sweep()
        return await self.look(account.id)

    async def look(self, account_id: str, *, may_play: bool = True) -> QueueStatus:
        """Where the account stands. A look by a caller that may play keeps its entry alive."""
        found = await self._db.read(lambda conn: entries.status_of(conn, account_id))
        now = self._core.now()
        if may_play and found.status == "waiting" and found.seen_at <= now - _NOTED_EVERY:
            await self._db.write(lambda conn: entries.mark_seen(conn, [account_id], now))
        return found

    async def leave(self, account_id: str) -> QueueStatus:
        def write(conn: Connection) -> QueueStatus:
            entries.leave(conn, account_id)
            return entries.status_of(conn, account_id)

        return await self._db.write(write)

    async def _sweep(self) -> None:
        """Pair the queue as it is now. Those who ask during one sweep share the next."""
        begun = self._sweeps_begun
        async with self._sweeping:
            if self._sweeps_begun != begun:
                return
            self._sweeps_begun += 1
            seekers, seen_at, blocks = await self._db.read(entries.waiting)
            now = self._core.now()
            gone = await self._drop_absent(seen_at, now)
            present = [seeker for seeker in seekers if seeker.account_id not in gone]
            for pair in make_pairs(present, blocks, now):
                await self._seat(pair)

    async def _drop_absent(self, seen_at: dict[str, int], now: int) -> set[str]:
        """Mark as seen those with a socket here, as each node does, and drop the long unseen."""
        here = {who for who in seen_at if self._is_connected(who)}
        noted = [who for who in here if seen_at[who] <= now - _NOTED_EVERY]
        gone = {who for who, at in seen_at.items() if at <= now - LAPSES_AFTER} - here

        def write(conn: Connection) -> None:
            entries.mark_seen(conn, noted, now)
            if gone:
                dropped = entries.drop_unseen(conn, now - LAPSES_AFTER)
                self._notices.send(conn, dropped, "queue_dropped")

        if noted or gone:
            await self._db.write(write)
        return gone

    async def _seat(self, pair: Pair) -> None:
        await self._db.write(partial(self._make_match, pair))

    def _make_match(self, pair: Pair, conn: Connection) -> None:
        if not entries.claim(conn, pair):
            return
        pool = pair[0].pool
        game = GAMES[pool.game]
        plan = Plan(
            game=game,
            options=game.options.model_validate_json(pool.options),
            seats=[Seat("person", seeker.account_id) for seeker in pair],
            turn_seconds=TURN_SECONDS,
            visibility="public",
            rated=pool.rated,
        )
        entries.assign(conn, pair, self._matches.create(conn, plan).setup.id)
