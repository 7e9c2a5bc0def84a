"""What a game tells clients about itself, and the answers that all games build on."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from dicehall.wire import Answer, Request

Die = Annotated[int, Field(ge=1, le=6)]


class BoxInfo(Answer):
    """One box of a sheet."""

    id: str
    """Use it as `category`."""
    label: str
    """Its name, for people."""
    section: str
    """The heading of the part of the sheet that it is in."""
    face: int | None
    """The face that it adds up, if it is a box for one face."""


class BonusInfo(Answer):
    """Points that a sheet gives besides those of its boxes."""

    id: str
    """Its key in `table.bonuses`."""
    label: str
    """Its name, for people."""
    description: str
    """How it is earned."""
    points: int
    """What it gives each time."""
    section: str
    """The part of the sheet that it is shown under."""
    threshold: int | None
    """What the boxes of that section must add up to; null if it is earned in another way."""


class ScoringRow(Answer):
    """One way to score."""

    label: str
    """Its name, for people."""
    description: str
    """What the dice must show, and how they are counted."""
    dice: list[int]
    """An example."""
    points: int
    """What the example scores."""
    box: str | None
    """The box, in a game that has them."""


class Preset(Answer):
    """A set of options that has a name."""

    id: str
    """A name for programs."""
    name: str
    """Its name, for people."""
    summary: str
    """What it is like, in one line."""
    options: dict[str, Any]
    """The options that it sets. The others keep their defaults."""


class Statistic(Answer):
    """Something that a game counts in each player's matches."""

    id: str
    """Its field in an account's statistics."""
    label: str
    """Its name, for people."""


class GameStats(Answer):
    """Figures over the finished matches of one game."""

    played: int
    """Matches finished, solo ones included."""
    wins: int
    """Matches won outright."""
    best_total: int
    """The highest total; 0 if there is none."""


class Scorer(NamedTuple):
    """How a game answers `POST /v1/games/{game}/score`."""

    about: str
    request: type[Request]
    answer: type[Answer]
    run: Callable[[Any], dict[str, Any]]
