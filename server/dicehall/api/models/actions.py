"""Actions, as clients send them."""

from typing import Annotated, Literal

from pydantic import Field

from dicehall.game_fields import BoxId
from dicehall.games.base import Action
from dicehall.games.events import SALT_PATTERN
from dicehall.wire import Request, Seq

Positions = Annotated[list[int], Field(default_factory=list, examples=[[0, 3]])]


class Roll(Request):
    """Keep some dice and roll the rest."""

    type: Literal["roll"]
    hold: Positions
    """Positions in `table.dice`, counted from 0. Empty or absent on a turn's first roll."""
    salt: Annotated[str, Field(pattern=SALT_PATTERN)] | None = None
    """Your share of the randomness. It counts on your first roll of the match alone."""


class Score(Request):
    """On a sheet: fill a box and end the turn."""

    type: Literal["score"]
    category: BoxId
    """The box to fill."""


class Bank(Request):
    """In a push-your-luck game: set dice aside, bank the turn's points and end it."""

    type: Literal["bank"]
    hold: Positions
    """Positions in `table.dice`, counted from 0."""


class Resign(Request):
    """Leave the match, on anyone's turn."""

    type: Literal["resign"]


class Act(Request):
    """A move."""

    action: Annotated[Roll | Score | Bank | Resign, Field(discriminator="type")]
    """One of the state's `legal` actions, or a resignation."""
    seq: Seq | None = None
    """The `seq` of the state that you acted on. With it, the move is safe to send again."""

    def move(self) -> tuple[Action, int | None, str | None]:
        """The action, its `seq` and its salt."""
        sent = self.action
        if sent.type == "roll":
            return Action("roll", tuple(sorted(sent.hold))), self.seq, sent.salt
        if sent.type == "score":
            return Action("score", (), sent.category), self.seq, None
        hold = tuple(sorted(sent.hold)) if sent.type == "bank" else ()
        return Action(sent.type, hold), self.seq, None
