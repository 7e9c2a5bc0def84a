"""What can be asked of a season. `SeasonSettings` is also how its settings are stored."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from dicehall.tournaments.requests import EntryName, Rating, Title, TournamentSettings
from dicehall.wire import Id, Request

MAX_SEASONS = 20
"""Of one organiser."""
MAX_EVENTS = 60
MAX_FIELD = 1000
"""The most members that an event starts from, and the most entries with which it counts."""

Points = Annotated[float, Field(ge=0, le=1_000_000, allow_inf_nan=False)]
PlacePoints = Annotated[list[Points], Field(min_length=1, max_length=100)]
Best = Annotated[int, Field(ge=1, le=MAX_EVENTS)]
Scoring = Literal["place", "score", "dice"]
Visibility = Literal["public", "unlisted", "private"]


class SeasonSettings(Request):
    """A season to make."""

    name: Title
    """What it is called."""
    visibility: Visibility = "unlisted"
    """`public` is listed, `unlisted` is open to whoever has the id, `private` to its players."""
    scoring: Scoring = "place"
    """What an event gives: `place_points`, the points scored in it, or the sum of dice totals."""
    place_points: PlacePoints = Field(default=[10, 8, 6, 5, 4, 3, 2, 1])
    """For first place, second and so on. Entries that are level share their places' points."""
    attendance_points: Points = 0
    """Added for each event played."""
    best: Best | None = None
    """How many of a member's events count, the best first. Null for all."""


class SeasonChanges(Request):
    """Settings to change. Those left out stay as they are."""

    name: Title | None = None
    """What it is called."""
    visibility: Visibility | None = None
    """Who can see it."""
    scoring: Scoring | None = None
    """What an event gives."""
    place_points: PlacePoints | None = None
    """For first place, second and so on."""
    attendance_points: Points | None = None
    """Added for each event played."""
    best: Best | None = None
    """How many of a member's events count. Null for all."""


class NewMember(Request):
    """A person, who needs no account."""

    name: EntryName
    """Unique in the season."""
    rating: Rating | None = None
    """Given to the member's entries."""


class MemberChanges(Request):
    """What to change in a member."""

    name: EntryName | None = None
    """The name in the table, and in later events."""
    rating: Rating | None = None
    """Null removes it."""
    active: bool | None = None
    """Whether new events start with this member."""


class MemberMerge(Request):
    """Another member who is the same person."""

    into: Id
    """The id of the member that stays."""


class NewSeasonEvent(Request):
    """An event to add. With neither `tournament` nor `settings`, it is made like the latest."""

    tournament: Id | None = None
    """A tournament that you organise, at any stage."""
    settings: TournamentSettings | None = None
    """Those of a new tournament."""
    name: Title | None = None
    """For one that is made like the latest. By default, the season's name and a number."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if sum(each is not None for each in (self.tournament, self.settings, self.name)) > 1:
            raise ValueError("give only one of tournament, settings and name")
        return self
