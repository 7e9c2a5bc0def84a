"""A season, its members and its table, as clients get them."""

from dicehall.api.models.tournaments import IssuedEntries, Tournament
from dicehall.seasons.requests import Scoring, Visibility
from dicehall.tournaments.requests import Status
from dicehall.wire import Answer, Time


class Season(Answer):
    """A series of tournaments with one table."""

    id: str
    """Its id."""
    name: str
    """What it is called."""
    visibility: Visibility
    """Who can see it."""
    scoring: Scoring
    """What an event gives: `place_points`, the points scored in it, or the sum of dice totals."""
    place_points: list[float]
    """For first place, second and so on."""
    attendance_points: float
    """Added for each event played."""
    best: int | None
    """How many of a member's events count; null for all."""
    organiser_id: str | None
    """Its organiser's account; null if that was deleted."""
    created_at: Time
    """When it was made."""


class Seasons(Answer):
    """A page of seasons."""

    seasons: list[Season]
    """Newest first."""
    next: str | None
    """The `cursor` for more."""


class TournamentSeason(Answer):
    """The season that a tournament is part of."""

    season: Season | None
    """Null if there is none that you can see."""


class SeasonEvent(Answer):
    """A tournament in a season."""

    tournament: str
    """Its id."""
    name: str
    """Its name."""
    status: Status
    """Where it stands."""
    started_at: Time | None
    """When it started."""
    counts: bool
    """It is in the table: it has finished, with no more than 1,000 entries."""


class SeasonEvents(Answer):
    """A season's events."""

    events: list[SeasonEvent]
    """All of them, in the order in which they started."""


class AddedSeasonEvent(IssuedEntries):
    """An event that has joined a season, and the entries that were made for the members."""

    tournament: Tournament
    """The event."""


class SeasonMember(Answer):
    """Somebody who plays in a season."""

    id: str
    """Its id."""
    name: str
    """The name in the table, and in new events."""
    rating: float | None
    """As the organiser gave it."""
    active: bool
    """Whether new events start with this member."""
    account_id: str | None
    """Who played as this member last, and so will next."""


class SeasonMembers(Answer):
    """A page of members."""

    members: list[SeasonMember]
    """By name."""
    next: str | None
    """The `cursor` for more."""


class ImportedMembers(Answer):
    """What a file added to a season."""

    members: list[SeasonMember]
    """The new members."""
    warnings: list[str]
    """What was assumed about the file, and how many it listed who were members already."""


class SeasonResult(Answer):
    """What one event gave a member."""

    tournament: str
    """The event's id."""
    rank: int
    """The member's rank in it."""
    points: float
    """Its worth in the season."""
    counted: bool
    """False if it is not among the member's `best`."""


class SeasonStanding(Answer):
    """A member's place."""

    rank: int
    """Shared by members who are level on points."""
    member_id: str
    """The member."""
    name: str
    """Its name."""
    account_id: str | None
    """Its account."""
    points: float
    """The sum of the results that count."""
    results: list[SeasonResult]
    """In the order of the events."""


class SeasonStandings(Answer):
    """A page of a season's table."""

    standings: list[SeasonStanding]
    """Best first. It has those who have played in a finished event."""
    next: str | None
    """The `cursor` for more."""
