"""The interface that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

from dicehall.games.description import (
    BonusInfo,
    BoxInfo,
    GameStats,
    Preset,
    Scorer,
    ScoringRow,
    Statistic,
)
from dicehall.games.events import Event, Logged, SeatEvent
from dicehall.wire import Answer

if TYPE_CHECKING:
    from dicehall.games.strategy import Strategy

Dice = tuple[int, ...]
Hold = tuple[int, ...]
Json = dict[str, Any]


class IllegalAction(Exception):
    """A well-formed action that the rules refuse. The message says why."""


class Action(NamedTuple):
    """A move: `roll`, `score`, `bank` or `resign`. `hold` is sorted, so equal moves are equal."""

    type: str
    hold: Hold = ()
    category: str | None = None

    def wire(self) -> Json:
        """The action as a client would send it."""
        if self.type == "score":
            return {"type": "score", "category": self.category}
        if self.type == "resign":
            return {"type": "resign"}
        return {"type": self.type, "hold": list(self.hold)}

    @classmethod
    def from_wire(cls, action: Json) -> "Action":
        return cls(action["type"], tuple(sorted(action.get("hold", ()))), action.get("category"))


class Options(BaseModel):
    """The choices that a match's creator has about the rules."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class Position(Protocol):
    """What the states of all games have in common. States are immutable."""

    @property
    def turn(self) -> int | None:
        """The seat to move, or None once the game is over."""

    @property
    def totals(self) -> tuple[int, ...]: ...

    @property
    def left(self) -> frozenset[int]:
        """The seats that resigned or forfeited."""

    @property
    def dice(self) -> Dice:
        """The dice on the table; empty before a turn's first roll."""


S = TypeVar("S", bound=Position)
O = TypeVar("O", bound=Options)  # noqa: E741


class Game(ABC, Generic[S, O]):
    """A game's rules. Dice are an input: nothing here draws one or reads a clock."""

    id: str
    name: str
    kind: str
    """Which board a client draws it on."""
    summary: str
    sample: Dice
    """Dice that show what the game is about."""
    how_to_play: Sequence[str]
    dice: int
    rolls: int | None = None
    """The most rolls in a turn, if there is a limit."""
    bust: str | None = None
    """What a roll that loses the turn is called, if there is such a thing."""
    box_ids: tuple[str, ...] = ()
    max_seats: int
    has_roster: bool = False
    options: type[O]
    events: tuple[type[Event], ...]
    """The events that it adds to, or has in place of, those of every game."""
    presets: Sequence[Preset] = ()
    table_model: type[Answer]
    """The shape of `table`."""
    feat: Statistic | None = None
    """What `feats` counts."""
    stats_model: type[GameStats] = GameStats
    """An account's figures, with a field for the `feat` if there is one."""
    scorer: Scorer

    @abstractmethod
    def start(self, options: O, seats: int, first_seat: int) -> S:
        """The state before the first roll."""

    @abstractmethod
    def legal(self, state: S) -> list[Json]:
        """What the seat to move may do. Entries are shared between calls: do not change them."""

    @abstractmethod
    def check(self, state: S, action: Action) -> int:
        """How many dice the action throws. Raises `IllegalAction` if the rules refuse it."""

    @abstractmethod
    def apply(self, state: S, action: Action, thrown: Dice) -> tuple[S, SeatEvent]:
        """The state after an action that `check` passed, and the event that records it."""

    @abstractmethod
    def thrown(self, rolled: Logged) -> Dice:
        """The dice that fell in a `rolled` event, without any that were held."""

    @abstractmethod
    def time_out(self, state: S) -> tuple[S, SeatEvent | None]:
        """End the turn of a seat whose time ran out; with the move made for it, if any."""

    @abstractmethod
    def leave(self, state: S, seat: int) -> S:
        """Take a seat out of the game, on anyone's turn."""

    @abstractmethod
    def table(self, state: S) -> Json:
        """The game's own part of a match's state."""

    @abstractmethod
    def scoring(self, options: O) -> list[ScoringRow]:
        """The scoring reference under these options."""

    def rules_in_words(self, options: O) -> list[str]:
        """How to play under these options, step by step."""
        return list(self.how_to_play)

    def sheet_layout(self) -> list[BoxInfo]:
        """The boxes, in a game that has them."""
        return []

    def bonus_layout(self) -> list[BonusInfo]:
        """The bonuses, in a game whose sheet has them."""
        return []

    def feats(self, state: S) -> tuple[int, ...]:
        """How often each seat has done the game's `feat`."""
        return (0,) * len(state.totals)

    def strategy(self) -> "Strategy[S, O, Any] | None":
        """The game's odds, advice, bots and analysis, or None if it has none."""
        return None


def check_positions(hold: Hold, dice: Dice) -> None:
    """Refuse a hold that does not name distinct dice on the table."""
    if not hold:
        return
    if not dice:
        raise IllegalAction("There is nothing to hold before the turn's first roll.")
    if hold[0] < 0 or hold[-1] >= len(dice):
        raise IllegalAction(f"A hold names positions from 0 to {len(dice) - 1}.")
    if len(set(hold)) != len(hold):
        raise IllegalAction("The hold names a position twice.")


def too_few_remain(seats: int, left: frozenset[int]) -> bool:
    """Solo play ends when its seat leaves; any other game, when one seat remains."""
    return seats - len(left) < min(2, seats)


def winners(state: Position) -> list[int]:
    """The seats with the highest total among those still playing. Solo play has no winner."""
    remaining = [seat for seat in range(len(state.totals)) if seat not in state.left]
    if len(state.totals) == 1 or not remaining:
        return []
    best = max(state.totals[seat] for seat in remaining)
    return [seat for seat in remaining if state.totals[seat] == best]
