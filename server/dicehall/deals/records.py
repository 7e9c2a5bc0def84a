"""A deal's row as a value, and the queries that load and store it."""

from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, insert, select, union, update

from dicehall.core import Core
from dicehall.errors import InvalidRequest, NotFound
from dicehall.games import GAMES
from dicehall.games.base import Game, Options
from dicehall.games.dealing import why_not_dealt
from dicehall.ids import new_id
from dicehall.matches import Plan, Seat
from dicehall.matches.creation import DealDice
from dicehall.storage.tables.deals import attempts, deals


@dataclass(frozen=True, slots=True, repr=False)  # no repr: the secret must not reach a log
class Deal:
    """The columns are explained in `storage.tables.deals`."""

    id: str
    game: str
    options: str
    secret: str
    created_at: int
    status: str = "open"
    visibility: str = "unlisted"
    closes_at: int | None = None
    account_id: str | None = None
    day: int | None = None
    expert_match: str | None = None
    tournament_id: str | None = None
    round: int | None = None
    attempts: int = 0

    def is_open(self, now: int) -> bool:
        return self.status == "open" and (self.closes_at is None or now < self.closes_at)

    @property
    def dice(self) -> DealDice:
        return DealDice(self.id, bytes.fromhex(self.secret))

    def plan_for(self, seat: Seat) -> Plan:
        game = GAMES[self.game]
        return Plan(game, game.options.model_validate_json(self.options), [seat], dice=self.dice)


def add(conn: Connection, core: Core, game: Game[Any, Any], options: Options, **rest: Any) -> Deal:
    if reason := why_not_dealt(game, options):
        raise InvalidRequest(reason)
    secret = core.chance.secret().hex()
    deal = Deal(new_id(), game.id, options.model_dump_json(), secret, core.now(), **rest)
    conn.execute(insert(deals), asdict(deal))
    return deal


def newest(
    conn: Connection, *where: ColumnElement[bool], limit: int | None = None, lock: bool = False
) -> list[Deal]:
    query = select(deals).where(*where).order_by(deals.c.id.desc()).limit(limit)
    rows = conn.execute(query.with_for_update(key_share=True) if lock else query)
    return [Deal(**row._asdict()) for row in rows]


def find(conn: Connection, deal_id: str, *, lock: bool = False) -> Deal:
    if not (found := newest(conn, deals.c.id == deal_id, lock=lock)):
        raise no_such_deal()
    return found[0]


def no_such_deal() -> NotFound:
    return NotFound("There is no deal with that id.")


def concerning(conn: Connection, account_id: str, before: str | None, limit: int) -> list[Deal]:
    """Those that an account has made or attempted, outside tournaments, newest first."""
    parts = []
    for table, key in ((deals, deals.c.id), (attempts, attempts.c.deal_id)):
        own = select(key.label("id")).where(table.c.account_id == account_id)
        if before is not None:
            own = own.where(key < before)
        parts.append(select(own.order_by(key.desc()).limit(limit).subquery()))
    return newest(conn, deals.c.id.in_(conn.scalars(union(*parts)).all()), limit=limit)


def add_attempt(conn: Connection, deal: Deal, match_id: str, account_id: str | None) -> None:
    """The transaction must have locked the deal, and found it open."""
    row = {"match_id": match_id, "deal_id": deal.id, "account_id": account_id}
    conn.execute(insert(attempts), {**row, "completed": False, "streak": 0})
    conn.execute(update(deals).where(deals.c.id == deal.id).values(attempts=deals.c.attempts + 1))
