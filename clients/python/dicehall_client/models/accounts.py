"""Accounts, and what the server keeps for them."""

from datetime import datetime

from pydantic import Field

from dicehall_client.models.base import Model


class Account(Model):
    id: str
    name: str
    guest: bool
    bot: bool = False
    created_at: datetime | None = None


class Login(Model):
    token: str = Field(repr=False)
    expires_at: datetime | None = None
    account: Account


class ApiToken(Model):
    """A personal API token. `token` itself is given once, when it is created."""

    id: str
    name: str
    scopes: list[str]
    created_at: datetime | None = None
    token: str | None = Field(default=None, repr=False)


class GameStats(Model):
    """It also has the figures that its game lists under `statistics`."""

    played: int = 0
    wins: int = 0
    best_total: int | None = None
    five_of_a_kinds: int | None = None


class Stats(Model):
    """An account's figures, by game."""

    poker_dice: GameStats
    poker_dice_bonus: GameStats | None = None
    yatzy: GameStats | None = None
    farkle: GameStats

    def of(self, game: str) -> GameStats:
        """The figures of any game, including one that is newer than this SDK."""
        return GameStats.read(dict(self).get(game) or {})


class RecordedRoll(Model):
    hold: list[int]
    dice: list[int]


class RecordedTurn(Model):
    rolls: list[RecordedRoll]
    category: str
    points: int


class RosterSlot(Model):
    """`source` is `starter` or `own`. `turns` is filled only when one slot is asked for."""

    slot: int
    total: int
    source: str
    turns: list[RecordedTurn] = Field(default_factory=list)


class Rating(Model):
    rating: float
    deviation: float
    games: int
    provisional: bool


class Profile(Account):
    ratings: dict[str, Rating] = Field(default_factory=dict)
    stats: Stats
    hidden_matches: int = 0
    hidden_rated_matches: int = 0


class RatingChange(Model):
    match: str
    at: datetime
    rating: float
    change: float
    struck: bool = False
    """Whether this undoes the match, which a moderator struck out."""


class Leader(Rating):
    rank: int
    account_id: str
    name: str


class Tally(Model):
    wins: int
    losses: int
    draws: int
