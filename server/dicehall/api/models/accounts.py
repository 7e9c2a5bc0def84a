"""Accounts, statistics and notices, as clients get them."""

from typing import Literal

from dicehall.api.models import Absent
from dicehall.wire import Answer, Time


class Account(Answer):
    """A player."""

    id: str
    """It never changes, not even when a guest registers."""
    name: str
    """Unique, regardless of case and Unicode form."""
    guest: bool
    """A guest has no password, and cannot play rated matches."""
    bot: bool
    """Whether the account has declared itself a bot."""
    created_at: Time
    """When the account was made."""


class GameStats(Answer):
    """Figures over the finished matches of one game."""

    played: int
    """Matches finished, solo ones included."""
    wins: int
    """Matches won outright."""
    best_total: int
    """The highest total; 0 if there is none."""


class PokerDiceStats(GameStats):
    """Figures over finished matches of Poker Dice."""

    five_of_a_kinds: int
    """Turns that ended with five alike, whichever box took them."""


class Stats(Answer):
    """An account's figures, by game."""

    poker_dice: PokerDiceStats
    """Poker Dice."""
    farkle: GameStats
    """Farkle."""


class Notice(Answer):
    """A hint that something needs an account's attention."""

    notice_id: int
    """It grows with time. Send the last one that you saw as `after`."""
    kind: Literal[
        "match_ready",
        "match_expired",
        "invited",
        "invitation_declined",
        "invitation_cancelled",
        "rematch_offered",
        "queue_dropped",
        "tournament_invited",
        "tournament_cancelled",
    ]
    """What happened."""
    at: Time
    """When."""
    match: str | Absent = None
    """The match that it is about."""
    tournament: str | Absent = None
    """The tournament that it is about."""
    account_id: str | Absent = None
    """Who sent the invitation or the offer."""
    rematch_of: str | Absent = None
    """The match that the one offered would follow."""
