"""The interface of a game's strategy: its odds, advice, bots and judges.

A server asks every game for its strategy when it starts, and must start without NumPy. So a
`Strategy` imports its solvers only inside the methods that compute. Before calling one of those,
a server asks what the call `Needs`, and prepares that away from its event loop.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Annotated, Any, Generic, NamedTuple, NoReturn, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field
from pydantic_core import PydanticCustomError

from dicehall.games.advice import FIRST_ROLL, Advice, Judge, Judges, TieBreakingJudge
from dicehall.games.base import Action, Json, O, S
from dicehall.games.error_kinds import ErrorKinds
from dicehall.games.events import Level
from dicehall.games.tables import TableRecipe

LEVELS: tuple[Level, ...] = get_args(Level)

Points = Annotated[int, Field(ge=0, le=1_000_000)]


class Question(BaseModel):
    """A position that advice is asked about. One that no game reaches does not validate."""

    model_config = ConfigDict(strict=True, extra="forbid")

    objective: str
    """What to play for. `win` is measured as a chance, and every other objective in points."""


def refuse_position(reason: str) -> NoReturn:
    """Fail a question's validation."""
    raise PydanticCustomError("impossible_position", "{reason}", {"reason": reason})


class Warmup(NamedTuple):
    """A call that fills a solver's caches in a few seconds at most. Equal ones are run once."""

    work: Callable[..., object]
    arguments: tuple[Hashable, ...] = ()


class Needs(NamedTuple):
    """What must be ready for a computation to take only milliseconds."""

    warmups: tuple[Warmup, ...]
    """A server runs these in a thread, in order. Offline they can be skipped."""
    table: TableRecipe[Any] | None = None
    """The solved table to pass to the computation."""


class Flag(NamedTuple):
    """An option of `dicehall advise GAME`."""

    name: str
    """With underscores where the command line has hyphens."""
    type: Any
    default: object
    help: str
    metavar: str | None = None
    field: str | None = None
    """The question's field that it fills, if that has another name. Errors there name this flag."""


class Figure(NamedTuple):
    """A table of text for the command line or the manual. Without rows, only a caption."""

    caption: str
    header: list[str]
    rows: list[list[str]]


Q = TypeVar("Q", bound=Question)


class Strategy(ABC, Generic[S, O, Q]):
    """How to play one game well. A `table` argument is the one that the call's `Needs` names."""

    # Odds

    odds_model: type[BaseModel]
    odds_help: str
    """What the reference says of the route that gives the odds."""

    @abstractmethod
    def needs_for_odds(self) -> Needs: ...

    @abstractmethod
    def odds(self) -> Json:
        """The odds, in the shape of `odds_model`. The result is shared: do not change it."""

    # Advice

    question: type[Q]
    advice_help: str
    """What the reference says of the route that gives advice."""

    @abstractmethod
    def needs_to_advise(self, question: Q) -> Needs: ...

    @abstractmethod
    def advise(self, question: Q, table: Any = None) -> Advice:
        """Every choice, ranked."""

    # Bots

    @abstractmethod
    def needs_to_play(self, state: S, level: str) -> Needs:
        """What `solved_move` needs."""

    @abstractmethod
    def casual_move(self, state: S, rng: Random) -> Action:
        """The move of the level `casual`, by rules of thumb that need no solver."""

    @abstractmethod
    def solved_move(self, state: S, level: str, table: Any) -> Action:
        """The move of a higher level. A bot never waits for its table, so that may be None."""

    def simple_move(self, state: S, level: str, rng: Random) -> Action | None:
        """A bot's move, if it takes no solver to find it."""
        if not state.dice:
            return FIRST_ROLL
        return self.casual_move(state, rng) if level == "casual" else None

    def choose(self, state: S, level: str, rng: Random, table: Any = None) -> Action:
        """A bot's move for the seat whose turn it is."""
        return self.simple_move(state, level, rng) or self.solved_move(state, level, table)

    # The one judgement, by which hints are given, `master` plays and a review marks moves

    @abstractmethod
    def needs_for_judgement(self, state: S) -> Needs:
        """What `judgement` and `tie_breaker` need."""

    @abstractmethod
    def judgement(self, state: S, table: Any = None) -> Judge[S]:
        """The judge of what the seat to move should play for. Without its table it estimates."""

    @abstractmethod
    def tie_breaker(self, state: S, table: Any = None) -> Judge[S]:
        """A judge by points, for choices that `judgement` finds equal."""

    def hint_judge(self, state: S, table: Any = None) -> Judge[S]:
        return TieBreakingJudge(
            self.judgement(state, table), lambda: self.tie_breaker(state, table)
        )

    def hint(self, state: S, table: Any = None) -> Advice:
        """Every choice of the seat to move, ranked by the judgement."""
        return self.hint_judge(state, table).advise(state)

    # Analysis

    error_kinds = ErrorKinds()
    """What a player's statistics call the ways to go wrong."""

    @abstractmethod
    def needs_to_judge(self, options: O, seats: int) -> Needs: ...

    @abstractmethod
    def judges(self, options: O, seats: int, table: Any = None) -> Judges: ...

    def error_unit(self, options: O, seats: int) -> str:
        """The unit of `judges(...).moves`, which is known without solving anything."""
        return "points"

    # Solved tables

    shipped: Sequence[O] = ()
    """The options whose tables come with the package."""

    def recipe(self, options: O) -> TableRecipe[Any] | None:
        """The table for these options, if the game has one that is too slow for a `Warmup`."""
        return None

    # The command line

    flags: Sequence[Flag]
    """Those of `dicehall advise GAME`, besides the dice and the game's own options."""

    @abstractmethod
    def question_fields(self, dice: list[int], flags: Json, options: O) -> Json:
        """The question that a command line asks. Raises `ValueError` if a flag is missing."""

    @abstractmethod
    def odds_figures(self, odds: Json) -> list[Figure]: ...
