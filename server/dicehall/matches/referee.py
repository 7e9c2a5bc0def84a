"""What each thing that can happen in play does to a match. Pure: time comes in as an argument."""

from collections.abc import Sequence
from typing import cast

from dicehall.errors import IllegalMove, MatchNotStarted, MatchOver, NotYourTurn
from dicehall.games.base import Action, Dice, IllegalAction, Json, too_few_remain, winners
from dicehall.games.events import (
    Abandoned,
    Ending,
    Event,
    Reason,
    Resigned,
    Result,
    TimedOut,
)
from dicehall.games.replay import STRIKES, time_out_penalty
from dicehall.matches.model import Change, Match
from dicehall.times import to_wire


def extend(change: Change, event: Event, now: int) -> Change:
    match, events = change
    logged: Json = {"seq": match.seq + 1, **event, "at": to_wire(now)}
    return Change(match.after(logged, now), [*events, logged])


def check_not_over(match: Match) -> None:
    if match.ended:
        raise MatchOver("This match has ended.")


def move(
    match: Match,
    seat: int,
    action: Action,
    now: int,
    salt: str | None = None,
    replayed: Dice | None = None,
) -> Change:
    """A roll, a box filled or a bank. `replayed` is the dice of a roster seat's recording."""
    if match.status != "playing":
        check_not_over(match)
        raise MatchNotStarted("This match is still waiting for its seats to fill.")
    play, game = match.play, match.setup.game
    if play.turn != seat:
        raise NotYourTurn(f"It is the turn of seat {play.turn}.")
    try:
        count = game.check(play, action)
    except IllegalAction as error:
        raise IllegalMove(str(error)) from None

    if salt is not None and not match.streams.counts_salt(seat):
        salt = None
    thrown = replayed or (
        match.streams.throw(match.setup.secret, seat, salt, count) if count else ()
    )
    play, event = game.apply(play, action, thrown)
    logged: Json = {"seq": match.seq + 1, **event}
    if replayed:
        logged["replayed"] = True
    elif salt is not None:
        logged["salt"] = salt
    logged["at"] = to_wire(now)
    change = Change(match.after(logged, now, play), [logged])
    return _conclude(change, "completed", now) if play.turn is None else change


def resign(match: Match, seat: int, now: int, *, ruling: bool = False) -> Change:
    check_not_over(match)
    event = Resigned(type="resigned", seat=seat)
    if ruling:
        event["ruling"] = True
    change = extend(Change(match, []), event, now)
    if match.status == "waiting":
        return end(change, "abandoned", [], "cancelled", now)
    return _conclude(change, "ruling" if ruling else "resigned", now)


def time_out(match: Match, now: int) -> Change:
    seat = match.play.turn
    forfeit = match.strikes[seat] + 1 >= STRIKES
    event = TimedOut(type="timed_out", seat=seat, forfeit=forfeit)
    if not forfeit and (penalty := time_out_penalty(match.setup.game, match.play)):
        event["penalty"] = penalty
    change = extend(Change(match, []), event, now)
    if forfeit and not any(match.streams.rolls):
        return end(change, "abandoned", [], "timed_out", now)
    if not forfeit and (automatic := match.setup.game.time_out(match.play)[1]):
        change = extend(change, automatic, now)
    return _conclude(change, "timed_out", now)


def no_shows(match: Match, absent: Sequence[int], now: int) -> Change:
    """The seats that never turned up forfeit. If that is all of them, nobody wins."""
    if len(absent) + len(match.play.left) == len(match.setup.seats):
        return abandon(match, "expired", now)
    return _conclude(_without(match, absent, now), "timed_out", now)


def never_met(match: Match, absent: Sequence[int], now: int) -> Change:
    """Two or more players came, but not together. Nobody wins, and only the absent forfeit."""
    result, secret = Result(winners=[], reason="expired"), match.setup.secret_for_log
    event = Abandoned(type="abandoned", result=result, **secret, unmet=True)
    return extend(_without(match, absent, now), event, now)


def _without(match: Match, absent: Sequence[int], now: int) -> Change:
    change = Change(match, [])
    for seat in absent:
        if change.match.play.turn is not None:
            event = TimedOut(type="timed_out", seat=seat, forfeit=True, no_show=True)
            change = extend(change, event, now)
    return change


def expire(match: Match, now: int) -> Change:
    """A match with no clock has waited too long. Where a result counts, stalling cannot void it."""
    counts = match.setup.rated or match.setup.tournament_id is not None
    if not (counts and any(match.streams.rolls)):
        return abandon(match, "expired", now)
    event = TimedOut(type="timed_out", seat=match.play.turn, forfeit=True, idle=True)
    return _conclude(extend(Change(match, []), event, now), "timed_out", now)


def claim(match: Match, gone: Sequence[int], now: int) -> Change:
    """Seats that have timed out and left the table forfeit, without their further time-outs."""
    change = Change(match, [])
    for seat in gone:
        if change.match.play.turn is not None:
            event = TimedOut(type="timed_out", seat=seat, forfeit=True, claimed=True)
            change = extend(change, event, now)
    return _conclude(change, "timed_out", now)


def abandon(match: Match, reason: Reason, now: int) -> Change:
    return end(Change(match, []), "abandoned", [], reason, now)


def rule(match: Match, seats: Sequence[int], now: int) -> Change:
    """Stop a match on an organiser's word. Without winners it is abandoned."""
    status = "finished" if seats and match.status == "playing" else "abandoned"
    return end(
        Change(match, []), status, sorted(seats) if status == "finished" else [], "ruling", now
    )


def end(change: Change, status: str, won: list[int], reason: Reason, now: int) -> Change:
    result = Result(winners=won, reason=reason)
    secret = change.match.setup.secret_for_log
    return extend(change, cast(Ending, {"type": status, "result": result, **secret}), now)


def _conclude(change: Change, cause: Reason, now: int) -> Change:
    play = change.match.play
    if play.turn is not None:
        return change
    reason = cause if too_few_remain(len(play.totals), play.left) else "completed"
    return end(change, "finished", winners(play), reason, now)
