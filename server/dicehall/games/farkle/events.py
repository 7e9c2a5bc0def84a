"""What Farkle adds to the events of every game."""

from typing import Annotated, Literal, NotRequired

from dicehall.games.events import Hold, Rolled, SeatEvent, about


class FarkleRolled(Rolled):
    points: Annotated[int, about("In Farkle, what the hold scored.")]
    farkle: Annotated[bool, about("In Farkle, whether nothing in the throw scores.")]
    penalty: NotRequired[Annotated[int, about("In Farkle, the points that this farkle cost.")]]


class Banked(SeatEvent):
    """A seat set dice aside and kept the turn's points, which ends the turn."""

    type: Literal["banked"]
    hold: Hold
    points: Annotated[int, about("The whole turn's points.")]
