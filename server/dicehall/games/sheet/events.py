"""The event that a sheet adds to those of every game."""

from typing import Annotated, Literal, NotRequired

from dicehall.games.events import SeatEvent, about


class Scored(SeatEvent):
    """A box was filled, which ends the turn."""

    type: Literal["scored"]
    category: Annotated[str, about("The box.")]
    points: Annotated[int, about("The box's points.")]
    bonus: NotRequired[
        Annotated[int, about("What else the move earned; left out when that is nothing.")]
    ]
    auto: NotRequired[
        Annotated[bool, about("True when the server filled the box after a time-out.")]
    ]
