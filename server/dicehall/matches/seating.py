"""Taking and leaving seats before the start. Pure, given the lot."""

from collections.abc import Callable, Set
from dataclasses import replace

from dicehall.accounts import Account
from dicehall.errors import Conflict, Forbidden, MatchFull
from dicehall.games.events import Created, Joined, Left, Started
from dicehall.matches import referee
from dicehall.matches.model import EMPTY, Change, Match, Seat, Setup

Lot = Callable[[int], int]

KEPT_APART = "These players cannot share a match, because one of them blocks another."


def open_match(setup: Setup, lot: Lot) -> Change:
    created: Created = {
        "type": "created",
        "game": setup.game.id,
        "options": setup.options.model_dump(),
        "seats": [seat.in_log() for seat in setup.seats],
        "commitment": setup.commitment,
    }
    if setup.deal_id is not None:
        created["deal"] = setup.deal_id
    change = referee.extend(Change(Match.blank(setup), []), created, setup.created_at)
    return _start_if_full(change, lot, setup.created_at)


def join(match: Match, account: Account, apart: Set[str], lot: Lot, now: int) -> Change | None:
    """None if the account is seated already. `apart` is whom a block keeps apart from it."""
    setup = match.setup
    setup.check_visible(account.id)
    if account.id in setup.people:
        return None
    referee.check_not_over(match)
    number = _invitation(setup, account.id)
    if number is None:
        number = next((n for n, seat in enumerate(setup.seats) if seat.kind == "open"), None)
    if number is None:
        raise MatchFull("Every seat in this match is taken or reserved. You can still watch it.")
    if not apart.isdisjoint(setup.named):
        raise Forbidden(KEPT_APART)
    if setup.rated and account.guest:
        raise Forbidden("A rated match needs a registered account. Register, then join.")
    seat = setup.seats[number]._replace(
        kind="person", account_id=account.id, name=account.name, bot_account=account.bot
    )
    event: Joined = {"type": "joined", "seat": number, "account_id": account.id}
    return _start_if_full(referee.extend(_reseated(match, number, seat), event, now), lot, now)


def leave(match: Match, number: int, now: int) -> Change:
    """The seat goes back to what it was: open, or reserved for the one invited."""
    seat = match.setup.seats[number]
    vacated = seat._replace(kind="invite") if seat.invited else Seat("open")
    event: Left = {"type": "left", "seat": number, "account_id": seat.account_id}
    return referee.extend(_reseated(match, number, vacated), event, now)


def cancel(match: Match, account_id: str, now: int) -> Change | None:
    """The creator calls the match off, and anyone else leaves it. None if it is off already."""
    match.setup.check_visible(account_id)
    if (number := match.setup.people.get(account_id)) is None:
        raise Forbidden("You have no seat in this match.")
    if match.first_seat is not None:
        raise Conflict("The match has started, so it can no longer be cancelled.")
    if match.ended:
        return None
    return leave(match, number, now) if number else referee.resign(match, number, now)


def decline(match: Match, account_id: str, now: int) -> Change | None:
    """None if the match is off already."""
    match.setup.check_visible(account_id)
    if account_id in match.setup.people:
        raise Conflict("You are seated in this match. Resign to leave it.")
    if _invitation(match.setup, account_id) is None:
        raise Forbidden("You have no invitation to this match.")
    return None if match.ended else referee.abandon(match, "cancelled", now)


def _invitation(setup: Setup, account_id: str) -> int | None:
    seats = enumerate(setup.seats)
    return next((n for n, s in seats if s.kind == "invite" and s.account_id == account_id), None)


def _reseated(match: Match, number: int, seat: Seat) -> Change:
    seats = list(match.setup.seats)
    seats[number] = seat
    return Change(replace(match, setup=replace(match.setup, seats=tuple(seats))), [])


def _start_if_full(change: Change, lot: Lot, now: int) -> Change:
    setup = change.match.setup
    if any(seat.kind in EMPTY for seat in setup.seats):
        return change
    first_seat = setup.first_seat
    if first_seat is None:
        people = [number for number, seat in enumerate(setup.seats) if seat.kind == "person"]
        first_seat = people[lot(len(people))] if len(people) > 1 else 0
    return referee.extend(change, Started(type="started", first_seat=first_seat), now)
