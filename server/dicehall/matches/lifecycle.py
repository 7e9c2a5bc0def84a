"""The events in a match's life that other features can listen for.

They are not the events of its log, and no client sees them. They wait in the outbox as JSON, across
upgrades too, so a field is never renamed and a new one has a default.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from dicehall.matches.model import Change, Match, turn_passed


class Transition(NamedTuple):
    """What one transaction does to a match."""

    before: Match | None
    """None if it creates the match."""
    change: Change
    announce: bool = True


@dataclass(frozen=True)
class LifecycleEvent:
    match: str
    game: str
    tournament: str | None

    @classmethod
    def of(cls, transition: Transition) -> Self:
        return cls(*_subject(transition.change.match))


@dataclass(frozen=True)
class MatchCreated(LifecycleEvent):
    """It may be waiting for players, or have started at once."""


@dataclass(frozen=True)
class SeatsOrStatusChanged(LifecycleEvent):
    """The match was created, a seat was taken or left, or it started or ended."""


@dataclass(frozen=True)
class MatchStarted(LifecycleEvent):
    announce: bool
    """False if it started as its only player created it, who needs no telling."""

    @classmethod
    def of(cls, transition: Transition) -> Self:
        return cls(*_subject(transition.change.match), transition.announce)


@dataclass(frozen=True)
class TurnBegan(LifecycleEvent):
    seat: int
    account_id: str | None
    seq: int
    began_at: int

    @classmethod
    def of(cls, transition: Transition) -> Self:
        match = transition.change.match
        seat = match.play.turn
        account_id = match.setup.seats[seat].account_id
        return cls(*_subject(match), seat, account_id, match.seq, match.turn_began)


@dataclass(frozen=True)
class MatchCalledOff(LifecycleEvent):
    """It ended before it started. `MatchEnded` is published too."""

    cause: Literal["cancelled", "declined", "expired"]

    @classmethod
    def of(cls, transition: Transition) -> Self:
        match, events = transition.change
        if events[0]["type"] == "resigned":
            return cls(*_subject(match), "cancelled")
        declined = events[0]["result"]["reason"] == "cancelled"
        return cls(*_subject(match), "declined" if declined else "expired")


@dataclass(frozen=True)
class FinalSeat:
    account_id: str | None
    total: int
    left: bool


@dataclass(frozen=True)
class MatchEnded(LifecycleEvent):
    status: Literal["finished", "abandoned"]
    finished_at: int
    winners: list[int]
    reason: str
    seats: list[FinalSeat]
    no_shows: list[int]
    """The seats whose absence ended the match."""
    unplayed: bool = False
    """A tournament's players came, but never met or never rolled. Its organiser must decide."""

    @classmethod
    def of(cls, transition: Transition) -> Self:
        match = transition.change.match
        assert match.result is not None
        return cls(
            *_subject(match),
            status="finished" if match.status == "finished" else "abandoned",
            finished_at=match.changed_at,
            winners=match.result["winners"],
            reason=match.result["reason"],
            seats=[
                FinalSeat(seat.account_id, match.play.totals[n], n in match.play.left)
                for n, seat in enumerate(match.setup.seats)
            ],
            no_shows=_no_shows(transition.change),
            unplayed=_unplayed(transition.change),
        )


def events_between(before: Match | None, after: Match) -> list[type[LifecycleEvent]]:
    """The kinds of event that a change amounts to, in the order in which they are published."""
    if before is not None and after.status == before.status and after.setup is before.setup:
        return [TurnBegan] if turn_passed(before.play, after.play) else []
    kinds: list[type[LifecycleEvent]] = [MatchCreated] if before is None else []
    kinds.append(SeatsOrStatusChanged)
    if after.status == "playing":
        kinds += MatchStarted, TurnBegan
    elif after.ended:
        if before is not None and before.status == "waiting":
            kinds.append(MatchCalledOff)
        kinds.append(MatchEnded)
    return kinds


def _subject(match: Match) -> tuple[str, str, str | None]:
    return match.setup.id, match.setup.game.id, match.setup.tournament_id


def _lapsed(match: Match) -> bool:
    assert match.result is not None
    return match.status == "abandoned" and match.result["reason"] in ("expired", "timed_out")


def _unplayed(change: Change) -> bool:
    match, events = change
    all_came = match.setup.clock_from is not None
    return _lapsed(match) and (all_came or bool(events[-1].get("unmet")))


def _no_shows(change: Change) -> list[int]:
    match, events = change
    if _lapsed(match) and not _unplayed(change):
        unattended = match.setup.grace_until is not None or not any(match.streams.rolls)
        return list(range(len(match.setup.seats))) if unattended else []
    return [event["seat"] for event in events if event.get("no_show")]
