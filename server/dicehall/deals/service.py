"""Making, playing and reading deals."""

from contextlib import suppress
from functools import partial
from typing import Any

from sqlalchemy import Connection, func, select, update
from sqlalchemy.exc import IntegrityError

from dicehall.core import Core
from dicehall.deals import records, results
from dicehall.deals.closing import Closing
from dicehall.deals.records import Deal
from dicehall.errors import Conflict, Forbidden, NotFound
from dicehall.games import GAMES, dealing
from dicehall.games.base import Game, Json, Options
from dicehall.matches import Match, Matches, Seat
from dicehall.matches.lifecycle import MatchEnded
from dicehall.storage.tables.deals import attempts, deals
from dicehall.times import DAY, SECOND

MAX_OPEN_DEALS = 100
MAX_ATTEMPTS = 10_000


class Deals:
    def __init__(self, core: Core, matches: Matches) -> None:
        self._core = core
        self._matches = matches
        self._closing = Closing(core, matches)
        matches.listeners.in_transaction(
            MatchEnded, results.note_end, wants=lambda match: match.setup.deal_id is not None
        )

    def create(
        self,
        conn: Connection,
        account_id: str,
        game: Game[Any, Any],
        options: Options,
        seconds: int,
    ) -> Deal:
        own = select(func.count()).where(deals.c.account_id == account_id, deals.c.status == "open")
        if conn.execute(own).scalar_one() >= MAX_OPEN_DEALS:
            raise Conflict(
                f"You have {MAX_OPEN_DEALS} open deals. Close one before you add another."
            )
        closes_at = self._core.now() + seconds * SECOND
        return records.add(
            conn, self._core, game, options, account_id=account_id, closes_at=closes_at
        )

    async def current(self, deal_id: str) -> Deal:
        """The deal, which is closed first if its time has come."""
        find = partial(records.find, deal_id=deal_id)
        deal = await self._core.db.read(find)
        if deal.status == "closed" or deal.is_open(self._core.now()):
            return deal
        await self._closing.close(deal_id)
        return await self._core.db.read(find)

    async def close(self, deal: Deal, account_id: str) -> Deal:
        if deal.account_id != account_id:
            raise Forbidden("Only the account that made a deal can close it.")
        await self._closing.close(deal.id)
        return await self.current(deal.id)

    async def daily(self) -> list[Deal]:
        """Today's deal of each game that can be dealt. The first to ask for them makes them."""
        day = self._core.now() // DAY
        wanted = {
            game.id: usual for game in GAMES.values() if (usual := dealing.usual_options(game))
        }

        def read(conn: Connection) -> dict[str, Deal]:
            return {deal.game: deal for deal in records.newest(conn, deals.c.day == day)}

        def add_missing(conn: Connection) -> None:
            for game in sorted(wanted.keys() - read(conn).keys()):
                ends = (day + 1) * DAY
                records.add(conn, self._core, GAMES[game], wanted[game], day=day, closes_at=ends)

        if wanted.keys() - (found := await self._core.db.read(read)).keys():
            with suppress(IntegrityError):  # another request made them first
                await self._core.db.write(add_missing)
            found = await self._core.db.read(read)
        return [found[game] for game in wanted]

    async def attempt(self, deal: Deal, account_id: str) -> Match:
        if deal.tournament_id is not None:
            raise Forbidden("This deal is a tournament's, which makes its entries' matches itself.")
        match_id = await self._core.db.write(partial(self._find_or_start, deal.id, account_id))
        return await self._matches.view(match_id, account_id)

    def _find_or_start(self, deal_id: str, account_id: str, conn: Connection) -> str:
        deal = records.find(conn, deal_id, lock=True)
        own = select(attempts.c.match_id).filter_by(account_id=account_id, deal_id=deal_id)
        if match_id := conn.scalar(own):
            return str(match_id)
        if not deal.is_open(self._core.now()):
            raise Conflict("This deal has closed, so its dice are no longer a secret.")
        if deal.attempts >= MAX_ATTEMPTS:
            raise Conflict(f"This deal is full: it takes {MAX_ATTEMPTS:,} attempts.")
        self._matches.check_room(conn, account_id)
        match_id = self._start(conn, deal, Seat("person", account_id))
        records.add_attempt(conn, deal, match_id, account_id)
        if deal.day is not None and deal.expert_match is None and GAMES[deal.game].strategy():
            expert = self._start(conn, deal, Seat("bot", level="expert"))
            conn.execute(update(deals).where(deals.c.id == deal_id).values(expert_match=expert))
        return match_id

    def _start(self, conn: Connection, deal: Deal, seat: Seat) -> str:
        return self._matches.create(conn, deal.plan_for(seat), announce=False).setup.id

    async def compare(self, deal: Deal, first: str, second: str, viewer: str | None) -> Json:
        if deal.status != "closed":
            raise Conflict("Attempts can be compared once their deal has closed.")
        logs = []
        for match_id in (first, second):
            match = await self._matches.view(match_id, viewer)
            if match.setup.deal_id != deal.id:
                raise NotFound("That match is not an attempt at this deal.")
            logs.append(await self._matches.reading.log(match))
        return await self._core.work.compute(partial(dealing.compare, *logs))
