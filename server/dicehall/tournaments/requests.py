"""What can be asked of a tournament. `TournamentSettings` is also how its settings are stored."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from dicehall.pairing.model import Format, Scoring, Tiebreak
from dicehall.wire import MAX_NAME, Id, Line, Request, one_line

MAX_ENTRIES = 4096
MAX_ROUND_ROBIN = 128
MAX_ROUNDS = 50
MAX_ENTRY_NAME = 2 * MAX_NAME  # lists have full names, and names of teams
MAX_SEED = 1_000_000
MAX_RATING = 1_000_000

_DAY = 86_400

Status = Literal["open", "running", "finished", "cancelled"]
GameId = Literal["poker_dice", "farkle"]
Level = Literal["casual", "greedy", "expert", "master"]


def _paragraphs(text: str) -> str:
    lines = text.replace("\t", " ").strip().splitlines()
    return "\n".join(one_line(line) if line.strip() else "" for line in lines)


def _reason(text: str) -> str | None:
    return one_line(" ".join(text.split())) if text.strip() else None


Title = Annotated[str, Field(min_length=1, max_length=100, examples=["Friday Farkle"]), Line]
EntryName = Annotated[str, Field(min_length=1, max_length=MAX_ENTRY_NAME, examples=["Ada"]), Line]
Reason = Annotated[str, Field(max_length=500), AfterValidator(_reason)]
Seed = Annotated[int, Field(ge=1, le=MAX_SEED)]
Rating = Annotated[float, Field(ge=-MAX_RATING, le=MAX_RATING, allow_inf_nan=False)]
Total = Annotated[int, Field(ge=0, le=10**9)]


class TurnClock(Request):
    """The time control of a tournament's matches."""

    turn_seconds: int = Field(ge=1, le=7 * _DAY)
    """The time allowed for each turn."""


class TournamentSettings(Request):
    """A tournament to make. A setting of another format must keep its default."""

    name: Title
    """What it is called."""
    game: GameId
    """The game to play."""
    format: Format
    """How entries are paired."""
    description: Annotated[str, Field(max_length=2000), AfterValidator(_paragraphs)] = ""
    """Plain text for its page."""
    options: dict[str, Any] | None = None
    """The game's options, as `GET /v1/games` describes them."""
    rounds: int | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    """Swiss and tables. Without it a Swiss has enough to leave one unbeaten, and tables 3."""
    best_of: int = Field(default=1, ge=1, le=15)
    """The matches in a two-seat pairing."""
    clock: TurnClock | None = TurnClock(turn_seconds=120)
    """Null for none."""
    tiebreaks: list[Tiebreak] | None = Field(default=None, max_length=6)
    """In order. Without it, the format's default."""
    online: bool = True
    """False for real dice: no matches are made, and the organiser enters results."""
    visibility: Literal["public", "unlisted", "private"] = "unlisted"
    """`public` is listed, `unlisted` is open to whoever has the id, `private` to those in it."""
    admission: Literal["open", "invitation"] = "open"
    """Who may enter themselves."""
    max_entries: int | None = Field(default=None, ge=2, le=MAX_ENTRIES)
    """A cap on the active entries."""
    starts_at: AwareDatetime | None = None
    """When it starts by itself."""
    check_in: bool = False
    """Whoever has not checked in by the start is left out."""
    seeding: Literal["manual", "rating", "lot"] = "manual"
    """Applied at the start. `manual` keeps the seeds as they stand."""
    advance: Literal["auto", "manual"] = "auto"
    """Whether the next round begins by itself, or on the organiser's word."""
    grace_seconds: int = Field(default=600, ge=1, le=30 * _DAY)
    """How long a player has to turn up for a match."""
    late_entry: bool = True
    """Whether players may enter a Swiss or tables that is running. An organiser always may."""
    half_point_byes: int = Field(default=1, ge=0, le=MAX_ROUNDS)
    """How many a player in a Swiss may take without an organiser."""
    cycles: int = Field(default=1, ge=1, le=2)
    """2 for a double round robin."""
    third_place: bool = False
    """Whether single elimination has a match for third place."""
    table_size: int = Field(default=4, ge=3, le=6)
    """The seats at a table, for `tables`."""
    scoring: Scoring = "places"
    """For `tables`: points by finishing place, or the match's total."""


def _without_defaults(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("default", None)


class TournamentChanges(TournamentSettings, json_schema_extra=_without_defaults):
    """Settings to change. Those left out stay as they are."""

    name: Title = "Unchanged"
    """What it is called."""
    game: GameId = "poker_dice"
    """The game to play."""
    format: Format = "swiss"
    """How entries are paired."""


class NewEntry(Request):
    """Empty to enter yourself. An organiser may add a `name` or a `bot`."""

    name: EntryName | None = None
    """A person, who needs no account; or a name for the bot."""
    bot: Level | None = None
    """A computer player of this strength."""
    seed: Seed | None = None
    """Without it the entry comes last."""
    rating: Rating | None = None
    """For seeding by rating."""

    @model_validator(mode="after")
    def _own_entry_is_bare(self) -> Self:
        if not (self.name or self.bot) and (self.seed, self.rating) != (None, None):
            raise ValueError("a seed or a rating goes with a name or a bot")
        return self


class NewBots(Request):
    """Computer players to add."""

    level: Level
    """Their strength."""
    count: int = Field(ge=1, le=MAX_ENTRIES)
    """How many."""


class EntryChanges(Request):
    """What to change in an entry."""

    name: EntryName | None = None
    """Its new name."""
    seed: Seed | None = None
    """Its new place in the order, before the start."""
    rating: Rating | None = None
    """Null removes it."""


class NewResult(Request):
    """A pairing's result. Without `winners`, the highest total or whoever did not forfeit wins."""

    winners: list[Id] = Field(default=[], max_length=6)
    """Entry ids. Several mean a draw."""
    forfeits: list[Id] = Field(default=[], max_length=6)
    """Those who did not turn up."""
    totals: dict[Id, Total] = Field(default={}, max_length=6)
    """Each entry's dice total."""
    reason: Reason | None = None
    """Needed to change a result. Anyone who can see the pairing can read it."""


class Remark(Request):
    """An organiser's word."""

    reason: Reason | None = None
    """For the audit log."""


class RoundRemark(Remark):
    """An organiser's word on the current round."""

    round: int | None = Field(default=None, ge=0, le=1000)
    """The round that you take to be current, so that sending it twice does no harm."""


class Grounds(Request):
    """Why an entry is disqualified."""

    reason: Annotated[str, Field(min_length=1, max_length=500), Line]
    """For the audit log."""


class ByeRequest(Request):
    """A round to sit out."""

    points: float = Field(default=0, ge=0, le=0.5, multiple_of=0.5)
    """0 or 0.5."""


class Seeding(Request):
    """An order for the top seeds."""

    entries: list[Id] = Field(max_length=MAX_ENTRIES)
    """Entry ids, the first seed first."""


class ClaimCode(Request):
    """A claim link's code."""

    code: Id
    """What follows the `#` in the link."""
