"""Practice at one's own mistakes, and the trends in one's play."""

from typing import Literal

from dicehall.api.models.matches import OfferedAction, State
from dicehall.api.models.strategy import MatchAdvice
from dicehall.game_fields import GameId
from dicehall.wire import Answer, Time


class ReviewProgress(Answer):
    """How far the reviewing has got."""

    reviewed: int
    """How many matches this request reviewed."""
    waiting: int
    """How many are left. Ask again until there are none."""


class PracticePosition(Answer):
    """A decision that a review marked."""

    match: str
    """The match."""
    seq: int
    """The event that the decision made."""
    game: GameId
    """The match's game."""
    mark: Literal["inaccuracy", "mistake", "blunder"]
    """What the review called it."""
    cost: float
    """Its loss by the judgement, where the least that is marked `mistake` is 1."""
    missed: bool
    """Whether you have ever missed it in practice."""
    due_at: Time | None
    """When it is next set; null once it is learnt."""


class PracticePositions(Answer):
    """What there is to practise."""

    positions: list[PracticePosition]
    """Those that are due: the missed ones, and then the costliest. For one match, all of them."""
    due: int
    """How many are due."""
    later: int
    """How many will come back."""
    learnt: int
    """How many will not."""
    next_due_at: Time | None
    """When the next one comes back, if any will."""


class PracticeQuestion(Answer):
    """A position to choose in again."""

    position: PracticePosition
    """Which one it is."""
    state: State
    """The match as it stood before the decision, with its `legal` moves and no deadline."""


class PracticeVerdict(MatchAdvice):
    """Every choice's value, and how yours stands."""

    chosen_value: float
    """What your answer is worth."""
    loss: float
    """How much less that is than the best."""
    mark: Literal["fine", "inaccuracy", "mistake", "blunder"]
    """What a review would call it."""
    right: bool
    """Whether the mark is `fine`."""
    made: OfferedAction
    """What you did in the match."""
    position: PracticePosition
    """The position, with the time at which it comes back."""


class TrendPoint(Answer):
    """Your seat in one finished match."""

    match: str
    """The match."""
    finished_at: Time
    """When it ended."""
    total: int
    """Your points."""
    accuracy: float | None
    """The analysis's `judged_accuracy`. Null until it is reviewed, or if you decided nothing."""
    luck: float | None
    """The analysis's `luck`. Null until it is reviewed."""
    unit: Literal["points", "win_chance"] | None
    """That of `luck`."""


class ErrorCost(Answer):
    """One kind of error, as the game's strategy names it."""

    id: str
    """A name for programs."""
    label: str
    """A name for people."""
    description: str
    """What went wrong, in a sentence."""
    count: int
    """How many such decisions were marked."""
    cost: float
    """The sum of their losses, where the least that is marked `mistake` is 1."""
    share: float
    """Its part of the cost of all kinds, from 0 to 1."""


class Trends(Answer):
    """Your latest matches of one game."""

    game: GameId
    """The game."""
    matches: list[TrendPoint]
    """Oldest first."""
    waiting: int
    """How many of them are still to be reviewed."""
    errors: list[ErrorCost]
    """In those that are reviewed, the costliest kind first."""
