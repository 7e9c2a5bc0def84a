"""The server itself, its games, and its advice."""

from datetime import datetime
from typing import Any

from pydantic import Field

from dicehall_client.models.actions import Action
from dicehall_client.models.base import Json, Model


class ServerInfo(Model):
    name: str = "Dicehall"
    welcome: str | None = None
    registration: str = "open"
    guests: bool = True
    members_only: bool = False
    version: str
    features: list[str]
    limits: Json
    public_url: str | None = None
    time: datetime | None = None


class BoxInfo(Model):
    """A box of a sheet. Its `id` is the `category` of an action."""

    id: str
    label: str
    section: str
    face: int | None = None


class BonusInfo(Model):
    """Points besides the boxes'. With a `threshold`, the boxes of `section` must add up to it."""

    id: str
    label: str
    description: str
    points: int
    section: str
    threshold: int | None = None


class NamedRules(Model):
    """A game's options under a name. Those left out keep their defaults."""

    name: str
    options: Json


class Preset(NamedRules):
    id: str
    summary: str


class ScoringRow(Model):
    """One way to score, with `dice` as an example and the `points` that they score."""

    label: str
    description: str
    dice: list[int]
    points: int
    box: str | None = None


class Statistic(Model):
    """A figure that a game keeps beyond `played`, `wins` and `best_total`."""

    id: str
    label: str


class Game(Model):
    """A game, described well enough to draw it. `options` is a JSON Schema."""

    id: str
    name: str
    seats: Any
    options: Json
    kind: str | None = None
    """`sheet`, `push_your_luck` or a newer one. A server of version 0.1.0 gives none."""
    summary: str = ""
    sample: list[int] = Field(default_factory=list)
    dice: int = 0
    rolls: int | None = None
    """How many a turn has, if they are limited."""
    bust: str | None = None
    """What a roll that loses the turn is called, if there is such a roll."""
    boxes: list[BoxInfo] = Field(default_factory=list)
    bonuses: list[BonusInfo] = Field(default_factory=list)
    presets: list[Preset] = Field(default_factory=list)
    rules: list[str] = Field(default_factory=list)
    scoring: list[ScoringRow] = Field(default_factory=list)
    statistics: list[Statistic] = Field(default_factory=list)
    roster: bool = False
    """Whether it can be played against the roster."""
    strategy: bool = False
    """Whether it has bots, advice and analysis."""


class Difference(Model):
    """An option that is not at its default, with both values in words."""

    option: str
    label: str
    value: str
    usual: str


class Rules(Model):
    """A game under one set of options."""

    options: Json
    rules: list[str]
    scoring: list[ScoringRow]
    differences: list[Difference]


class SavedRules(NamedRules):
    """A game's options, which an account keeps under a name."""

    id: str
    game: str
    saved_at: datetime


class ScoredHold(Model):
    hold: list[int]
    points: int


class Choice(Model):
    action: Action
    value: float


class Advice(Model):
    """`choices` is best first. A value is points still to come or, for `win`, a probability."""

    value: float
    choices: list[Choice] = Field(default_factory=list)
    exact: bool = True
    """False if the values are estimates."""


class MatchAdvice(Advice):
    objective: str
    """`win`, `game`, `turn` or `turns`, whose values are minus the turns still needed."""


class Judgement(Model):
    """A decision as a hint would have seen it, knowing the score."""

    objective: str
    exact: bool
    best: Action
    best_value: float
    made_value: float
    loss: float


class SeatAnalysis(Model):
    luck: float
    error: float
    accuracy: float
    judged_accuracy: float | None = None
    """By each decision's `judgement`: 100 for following every hint."""
    decisions: int = 0
    inaccuracies: int = 0
    mistakes: int = 0
    blunders: int = 0


class Decision(Model):
    """A choice made, beside the best one. Holds are positions in `dice`."""

    seq: int
    seat: int
    dice: list[int]
    best: Action
    best_value: float
    made: Action
    made_value: float
    loss: float
    mark: str
    timed_out: bool = False
    judgement: Judgement | None = None
    """What `mark` goes by. A server of version 0.1.0 gives none."""


class RollLuck(Model):
    seq: int
    seat: int
    dice: list[int]
    luck: float


class Chances(Model):
    seq: int
    seats: list[float]


class Analysis(Model):
    """Luck, error and loss are in `unit`: `points`, or `win_chance` as a fraction."""

    game: str
    unit: str
    objective: str
    seats: list[SeatAnalysis]
    decisions: list[Decision]
    rolls: list[RollLuck]
    chances: list[Chances] | None = None

    def costliest(self, seat: int, count: int = 3) -> list[Decision]:
        """A seat's most expensive decisions, worst first."""
        losses = [made for made in self.decisions if made.seat == seat and made.loss > 1e-9]
        return sorted(losses, key=lambda made: -made.loss)[:count]
