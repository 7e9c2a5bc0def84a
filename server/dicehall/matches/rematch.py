"""The same table again, with the next seat to start."""

from sqlalchemy import Connection, Row, select
from sqlalchemy.exc import IntegrityError

from dicehall.accounts import Account
from dicehall.core import Core
from dicehall.errors import Conflict, Forbidden
from dicehall.matches.blocks import check_blocks
from dicehall.matches.creation import Plan
from dicehall.matches.model import ENDED, Match, Seat
from dicehall.matches.service import Matches
from dicehall.storage.tables.matches import matches as match_rows


async def rematch(core: Core, matches: Matches, account: Account, match_id: str) -> Match:
    """The first to ask makes the new match and invites the rest; their asking accepts."""
    plan = _plan(await matches.view(match_id, account.id), account.id)

    def find_or_make(conn: Connection) -> str:
        offer = _offer(conn, match_id)
        if offer is not None and offer.status not in ENDED:
            return str(offer.id)
        if offer is not None:  # it was played or called off, so a new one may be made
            conn.execute(
                match_rows.update().where(match_rows.c.id == offer.id).values(rematch_of=None)
            )
        matches.check_room(conn, account.id)
        return matches.create(conn, plan, announce=False).setup.id

    try:
        new_id = await core.db.write(find_or_make)
    except IntegrityError:  # both asked at once, on different nodes
        new_id = await core.db.write(find_or_make)
    return await matches.join(account, new_id)


async def standing(
    core: Core, matches: Matches, viewer: str | None, match_id: str
) -> tuple[Match | None, str | None]:
    """The rematch that is on offer or in play, and why the viewer cannot have one, if so."""
    match = await matches.view(match_id, viewer)

    def read(conn: Connection) -> tuple[str | None, str | None]:
        offer = _offer(conn, match_id)
        live = None if offer is None or offer.status in ENDED else offer.id
        try:
            check_blocks(conn, _plan(match, viewer or "").seats)
        except (Conflict, Forbidden) as refusal:
            return live, refusal.detail
        return live, None

    live, refusal = await core.db.read(read)
    found = None if live is None else await matches.cache.current(live)
    return found if found and found.setup.visible_to(viewer) else None, refusal


def _offer(conn: Connection, match_id: str) -> Row[str, str] | None:
    this = match_rows.c.rematch_of == match_id
    return conn.execute(select(match_rows.c.id, match_rows.c.status).where(this)).first()


def _plan(match: Match, account_id: str) -> Plan:
    setup = match.setup
    if (mine := setup.people.get(account_id)) is None:
        raise Forbidden("You have no seat in this match.")
    if setup.deal_id is not None:
        raise Conflict("A deal is played once, so it has no rematch.")
    if not match.ended or match.first_seat is None:
        raise Conflict("A rematch follows a match that was started and has ended.")
    others = [_again(seat) for seat in setup.seats[mine + 1 :] + setup.seats[:mine]]
    following = (match.first_seat + 1 - mine) % len(setup.seats)
    return Plan(
        game=setup.game,
        options=setup.options,
        seats=[Seat("person", account_id), *others],
        first_seat=0 if setup.recording else following,
        turn_seconds=setup.turn_seconds,
        visibility=setup.visibility,
        rated=setup.rated,
        rematch_of=setup.id,
    )


def _again(seat: Seat) -> Seat:
    if seat.kind != "person":
        return Seat(seat.kind, level=seat.level)
    if seat.account_id is None or seat.name is None:
        raise Conflict("One of the players no longer has an account.")
    return Seat("invite", seat.account_id)
