"""From a plan for a match to its rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, insert, select

from dicehall import roster
from dicehall.accounts.blocks import blocked_by
from dicehall.core import Core
from dicehall.errors import Forbidden, InvalidRequest, NotFound
from dicehall.games.base import Game, Options
from dicehall.ids import new_id
from dicehall.matches import clocks, seating
from dicehall.matches.model import COMPUTERS, Match, Seat, Setup
from dicehall.storage import Prepared
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.matches import changes, matches, seats
from dicehall.times import SECOND

_ACCOUNT = Prepared(
    select(accounts.c.name, accounts.c.guest, accounts.c.bot).where(
        accounts.c.id == bindparam("id")
    )
)
_ADD_MATCH, _ADD_SEATS, _ADD_CHANGE = (Prepared(insert(each)) for each in (matches, seats, changes))


@dataclass(frozen=True)
class DealDice:
    deal_id: str
    secret: bytes = field(repr=False)


@dataclass(frozen=True)
class Plan:
    game: Game[Any, Any]
    options: Options
    seats: Sequence[Seat]
    first_seat: int | None = None
    turn_seconds: int | None = None
    visibility: str = "unlisted"
    rated: bool = False
    rematch_of: str | None = None
    tournament_id: str | None = None
    grace_seconds: int | None = None
    """If set, the clock waits for the players, and those absent for this long forfeit."""
    dice: DealDice | None = None
    """If set, the match is an attempt at that deal, and is sealed whatever its `visibility`."""


def insert_match(conn: Connection, plan: Plan, core: Core) -> Match:
    _check(plan)
    now = core.now()
    seated = [_identified(conn, plan, seat) for seat in plan.seats]
    recording = None
    if seated[-1].kind == "roster":
        assert seated[0].account_id is not None
        slot = core.chance.below(roster.SLOTS)
        recording = roster.read_slot(conn, seated[0].account_id, slot).turns
        seated[-1] = Seat("roster", slot=slot)
    waits = plan.grace_seconds if any(seat.kind == "person" for seat in seated) else None
    setup = Setup(
        id=new_id(),
        game=plan.game,
        options=plan.options,
        seats=tuple(seated),
        secret=plan.dice.secret if plan.dice else core.chance.secret(),
        visibility="private" if plan.dice else plan.visibility,
        rated=plan.rated,
        turn_seconds=plan.turn_seconds,
        first_seat=plan.first_seat,
        created_at=now,
        recording=recording,
        rematch_of=plan.rematch_of,
        tournament_id=plan.tournament_id,
        grace_until=None if waits is None else now + waits * SECOND,
        deal_id=plan.dice.deal_id if plan.dice else None,
        sealed=plan.dice is not None,
    )
    match, events = seating.open_match(setup, core.chance.below)
    _ADD_MATCH.run(conn, _match_row(match, core))
    _ADD_SEATS.run(conn, *(_seat_row(match, number) for number in range(len(seated))))
    log = orjson.dumps(events).decode()
    _ADD_CHANGE.run(conn, {"match_id": setup.id, "first_seq": 1, "at": now, "events": log})
    return match


def _check(plan: Plan) -> None:
    kinds = [seat.kind for seat in plan.seats]
    named = [seat.account_id for seat in plan.seats if seat.account_id is not None]
    if len(kinds) > plan.game.max_seats:
        raise InvalidRequest(
            f"opponents: {plan.game.name} has at most {plan.game.max_seats} seats."
        )
    if plan.first_seat is not None and plan.first_seat >= len(kinds):
        raise InvalidRequest(f"first_seat: this match's seats are 0 to {len(kinds) - 1}.")
    if len(set(named)) != len(named):
        raise InvalidRequest("opponents: an account can have only one seat in a match.")
    if plan.dice and len(kinds) > 1:
        raise InvalidRequest("A deal is played alone.")
    if "bot" in kinds and plan.game.strategy() is None:
        raise InvalidRequest(f"opponents: {plan.game.name} has no bots.")
    if "roster" in kinds:
        if not plan.game.has_roster or len(kinds) != 2:
            raise InvalidRequest(
                f"opponents: the roster plays {roster.GAME.name}, as the only opponent."
            )
        if plan.turn_seconds is not None or plan.first_seat:
            raise InvalidRequest("Against the roster you move first, and there is no clock.")
    if plan.rated and (len(kinds) < 2 or any(kind in COMPUTERS for kind in kinds)):
        raise InvalidRequest("rated: a rated match is between accounts, with no computer seat.")


def _identified(conn: Connection, plan: Plan, seat: Seat) -> Seat:
    if seat.account_id is None:
        return seat
    account = _ACCOUNT.first(conn, {"id": seat.account_id})
    invited = seat.kind == "invite"
    if account is None or (invited and account.name is None):
        raise NotFound("opponents: there is no account with that id.")
    if invited and plan.seats[0].account_id in blocked_by(conn, seat.account_id):
        raise Forbidden("That account does not take invitations from you.")
    if plan.rated and account.guest:
        raise Forbidden("A rated match is between registered accounts, and one here is a guest.")
    return seat._replace(name=account.name, bot_account=account.bot, invited=invited)


def _match_row(match: Match, core: Core) -> dict[str, object]:
    setup = match.setup
    return {
        "id": setup.id,
        "game": setup.game.id,
        "options": setup.options.model_dump_json(),
        "visibility": setup.visibility,
        "rated": setup.rated,
        "turn_seconds": setup.turn_seconds,
        "first_seat": setup.first_seat,
        "secret": setup.secret.hex(),
        "recording": setup.recording and orjson.dumps(setup.recording).decode(),
        "rematch_of": setup.rematch_of,
        "tournament_id": setup.tournament_id,
        "grace_until": setup.grace_until,
        "revision": setup.revision,
        "deal_id": setup.deal_id,
        "sealed": setup.sealed,
        "status": match.status,
        "created_at": setup.created_at,
        "due_at": clocks.due(match, core),
        "due_seq": match.seq,
    }


def _seat_row(match: Match, number: int) -> dict[str, object]:
    setup = match.setup
    kind, account_id, level, slot, label, invited, _, _ = setup.seats[number]
    return {
        "match_id": setup.id,
        "seat": number,
        "kind": kind,
        "account_id": account_id,
        "invited": invited,
        "label": label,
        "level": level,
        "slot": slot,
        "game": setup.game.id,
        "status": match.status,
    }
