"""What can be asked of a tournament. `CommonSettings` is also how those settings are stored."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, GetJsonSchemaHandler, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, to_json

from dicehall.game_fields import DEFAULT_GAME, GameId
from dicehall.games.events import Level
from dicehall.pairing.model import MAX_ENTRIES, MAX_ROUNDS, MAX_TABLE, Tiebreak
from dicehall.tournaments import format_fields
from dicehall.tournaments.format_fields import FormatId
from dicehall.wire import MAX_NAME, Id, Line, Request, one_line

MAX_ENTRY_NAME = 2 * MAX_NAME  # lists have full names, and names of teams
MAX_SEED = 1_000_000
MAX_RATING = 1_000_000

MAX_LATER_STAGES = 3
MAX_DATES = 256
MAX_APART = 1024

_DAY = 86_400

Status = Literal["open", "running", "finished", "cancelled"]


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
Total = Annotated[int, Field(ge=-(10**9), le=10**9)]


class TurnClock(Request):
    """The time control of a tournament's matches."""

    turn_seconds: int = Field(ge=1, le=7 * _DAY)
    """The time allowed for each turn."""


class CommonSettings(Request):
    """The settings that hold for a whole tournament, whatever its stages."""

    name: Title
    """What it is called."""
    game: GameId
    """The game to play."""
    description: Annotated[str, Field(max_length=2000), AfterValidator(_paragraphs)] = ""
    """Plain text for its page."""
    options: dict[str, Any] | None = None
    """The game's options, as `GET /v1/games` describes them."""
    clock: TurnClock | None = TurnClock(turn_seconds=120)
    """Null for none."""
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
    """Whether the next round begins by itself, or when an organiser calls it."""
    grace_seconds: int = Field(default=600, ge=1, le=30 * _DAY)
    """How long a player has to turn up for a match."""
    late_entry: bool = True
    """Whether players may enter late, in a format that allows it. An organiser always may."""
    half_point_byes: int = Field(default=1, ge=0, le=MAX_ROUNDS)
    """How many a player may take without an organiser, in a format that has them."""
    reporting: Literal["organisers", "players"] = "organisers"
    """With `players`, a result also stands once two players of its pairing report the same."""
    max_no_shows: int | None = Field(default=2, ge=1, le=MAX_ROUNDS)
    """So many no-shows withdraw an entry. Null for no limit."""
    rated: bool = False
    """Whether its online matches between registered accounts are rated."""
    confirm_cuts: bool = False
    """Whether each later stage waits for an organiser. It always does after a tie on the line."""
    round_dates: list[AwareDatetime] = Field(default=[], max_length=MAX_DATES)
    """When each round is played, from round 1. With `advance: auto`, later rounds begin then."""
    round_seconds: int | None = Field(default=None, ge=60, le=_DAY)
    """The length of a timer that is shown for each round. It decides nothing."""


class StageSettings(Request, extra="allow"):
    """A format and its tie-breaks. The format's own settings are the extra fields."""

    format: FormatId
    """How entries are paired. `GET /v1/formats` describes each format."""
    tiebreaks: list[Tiebreak] | None = Field(default=None, max_length=6)
    """In order. Without it, the format's default."""

    @model_validator(mode="after")
    def _extra_fields_are_settings_of_a_format(self) -> Self:
        format_fields.all_settings().model_validate_json(to_json(self.model_extra))
        return self

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return format_fields.add_to_schema(handler(schema), handler, answer=False)


class LaterStage(StageSettings, extra="allow"):
    """A stage for the best of the one before."""

    take: int = Field(ge=2, le=MAX_ENTRIES)
    """How many go on to it, from all groups together."""


class TournamentSettings(StageSettings, CommonSettings, extra="allow"):
    """A tournament to make. A setting of another format must keep its default."""

    then: list[LaterStage] = Field(default=[], max_length=MAX_LATER_STAGES)
    """The later stages. The other settings of a format describe the first."""


class TournamentChanges(TournamentSettings):
    """Settings to change. Those left out stay as they are, and so do the game's options."""

    name: Title = "Unchanged"
    """What it is called."""
    game: GameId = DEFAULT_GAME
    """The game to play."""
    format: FormatId = ""
    """How entries are paired."""

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        """A setting that is left out has no default: it stays as it is."""
        described = super().__get_pydantic_json_schema__(schema, handler)
        for field in handler.resolve_ref_schema(described)["properties"].values():
            field.pop("default", None)
        return described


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

    winners: list[Id] = Field(default=[], max_length=MAX_TABLE)
    """Entry ids. Several mean a draw."""
    forfeits: list[Id] = Field(default=[], max_length=MAX_TABLE)
    """Those who did not turn up."""
    totals: dict[Id, Total] = Field(default={}, max_length=MAX_TABLE)
    """Each entry's dice total."""
    reason: Reason | None = None
    """Needed to change a result. Anyone who can see the pairing can read it."""


class Remark(Request):
    """An organiser's reason for an action."""

    reason: Reason | None = None
    """For the audit log."""


class RoundRemark(Remark):
    """An organiser's reason for an action on the current round."""

    round: int | None = Field(default=None, ge=0, le=10_000)
    """The round that you take to be current, so that sending it twice does no harm."""


class Qualifiers(Remark):
    """Who goes on to the next stage."""

    entries: list[Id] = Field(min_length=2, max_length=MAX_ENTRIES)
    """Entry ids, the first seed first."""


class Replacement(Remark):
    """A qualifier whose place goes to another entry."""

    entry: Id
    """The qualifier, who must not have played in this stage."""
    by: Id | None = None
    """Without it, the first reserve."""


class Swap(Remark):
    """Two entries that change places."""

    entries: list[Id] = Field(min_length=2, max_length=2)
    """Their ids."""


class Apart(Request):
    """Entries that are not to meet."""

    groups: list[Annotated[list[Id], Field(min_length=2, max_length=64)]]
    """Groups of entry ids, with at most 1,024 ids in all. They replace any earlier groups."""

    @model_validator(mode="after")
    def _is_bounded(self) -> Self:
        if sum(map(len, self.groups)) > MAX_APART:
            raise ValueError(f"groups: they can name at most {MAX_APART:,} entries in all")
        return self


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
