"""Deals, their tables and the comparison of attempts."""

from typing import Any, Literal

from dicehall.api.models.matches import Event, Status
from dicehall.game_fields import GameId
from dicehall.wire import Answer, Time


class OwnAttempt(Answer):
    """Your attempt at a deal."""

    match: str
    """Its match."""
    status: Status
    """That match's status. It is `abandoned` if the deal closed before it was finished."""
    total: int | None
    """Null unless it has finished."""
    completed: bool
    """Whether it was played to the last turn."""
    rank: int | None
    """Its place in the table so far; null unless it has finished."""


class Deal(Answer):
    """One committed secret, which gives everyone the same dice."""

    id: str
    """Whoever has it can play the deal."""
    game: GameId
    """The game."""
    options: dict[str, Any]
    """The game's options, with their defaults filled in."""
    status: Literal["open", "closed"]
    """Once it has closed it cannot be played, and its attempts can be read by others."""
    commitment: str
    """The SHA-256 of the secret, in hex."""
    secret: str | None
    """Null until it closes."""
    created_at: Time
    """When it was made."""
    closes_at: Time | None
    """When it closes, or closed. Null while it is a tournament's round in play."""
    creator_id: str | None
    """The account that made it, if one did."""
    creator_name: str | None
    """That account's name."""
    day: str | None
    """The date of a daily deal in UTC, such as `2026-03-01`."""
    tournament: str | None
    """The tournament that it belongs to."""
    round: int | None
    """The round of that tournament."""
    attempts: int
    """How many have been started."""
    expert_match: str | None
    """In a daily deal, the `expert` bot's attempt. It starts when the first person's does."""
    expert_total: int | None
    """Null until the expert has finished."""
    mine: OwnAttempt | None
    """Null if you have not started one, and in a tournament."""
    streak: int | None
    """In a daily deal, the days in a row on which you have completed this game's, up to its day."""


class Deals(Answer):
    """A page of deals."""

    deals: list[Deal]
    """Newest first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class DealResult(Answer):
    """A finished attempt."""

    account_id: str | None
    """Null for a tournament's entry that has no account."""
    name: str | None
    """The player's name."""
    total: int
    """The final total."""
    completed: bool
    """False if its player resigned or forfeited. It then ranks below all that are completed."""
    rank: int
    """From 1. Equal totals share a rank."""
    match: str
    """The attempt. Until the deal closes, only its player can read it."""


class DealResults(Answer):
    """A page of a deal's table."""

    results: list[DealResult]
    """Best first."""
    next: str | None
    """The `cursor` for the next page; null on the last."""


class DailyDeal(Deal):
    """Today's deal of one game."""

    leaders: list[DealResult]
    """The first five of its table."""


class DailyDeals(Answer):
    """Today's deals."""

    deals: list[DailyDeal]
    """One for each game that can be dealt."""


class AttemptTurn(Answer):
    """One turn of an attempt."""

    events: list[Event]
    """What happened in it."""
    total: int
    """The player's total after it."""


class ComparedTurn(Answer):
    """The same turn of two attempts."""

    first: AttemptTurn | None
    """Null if that attempt had ended."""
    second: AttemptTurn | None
    """Null if that attempt had ended."""


class Parting(Answer):
    """The first choice in which two attempts differ."""

    turn: int
    """Its place in `turns`, from 0."""
    event: int
    """Its place in that turn's `events`, from 0."""


class Comparison(Answer):
    """Two attempts at one deal, side by side."""

    parted: Parting | None
    """Null if they made the same choices throughout."""
    turns: list[ComparedTurn]
    """Every turn, in order."""
