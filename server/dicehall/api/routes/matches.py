"""Making, joining, playing and reading matches."""

from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection

from dicehall import errors
from dicehall.api.call import Call, paged
from dicehall.api.models import matches as shown
from dicehall.api.models.actions import Act
from dicehall.api.routing import Routes
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.matches import Plan, Seat
from dicehall.matches.options import parse_options
from dicehall.matches.rematch import rematch
from dicehall.wire import Answer, Empty, Id, Query, Request, Seq

routes = Routes("Matches")

MAX_TURN_SECONDS = 7 * 86_400


class OpenSeat(Request):
    """A seat for whoever joins."""

    kind: Literal["open"]


class RosterSeat(Request):
    """One of your thirteen recordings. Poker Dice only, as the only opponent."""

    kind: Literal["roster"]


class BotSeat(Request):
    """A computer player."""

    kind: Literal["bot"]
    level: shown.Level
    """Its strength."""


class InviteSeat(Request):
    """A seat reserved for one account, which gets a notice."""

    kind: Literal["invite"]
    account_id: Id
    """Whom to invite."""


class ChosenClock(Request):
    """A time control."""

    turn_seconds: int = Field(ge=1, le=MAX_TURN_SECONDS)
    """The time allowed for each turn."""


Opponent = Annotated[OpenSeat | RosterSeat | BotSeat | InviteSeat, Field(discriminator="kind")]


class NewMatch(Request):
    """A match to make. You have seat 0."""

    game: shown.GameId
    """The game to play."""
    opponents: list[Opponent] = Field(max_length=7, examples=[[{"kind": "open"}]])
    """The other seats; none for solo play."""
    options: dict[str, Any] | None = None
    """The game's options, as `GET /v1/games` describes them."""
    first_seat: int | None = Field(default=None, ge=0, le=7)
    """Without it you start against the computer, and lots are drawn among several people."""
    clock: ChosenClock | None = None
    """Without it there is no clock."""
    visibility: shown.Visibility = "unlisted"
    """`public` is listed, `unlisted` is open to whoever has the id, `private` to its seats."""
    rated: bool = False
    """Only between registered accounts."""


class Moved(Answer):
    """What an action did."""

    events: list[shown.Event]
    """The action's own events. Computer seats move afterwards, as changes of their own."""
    state: shown.State
    """The match now."""


class EventsWanted(Query):
    after: Seq = 0
    """Give the events after this `seq`."""
    cursor: Seq | None = None
    """The same as `after`, for clients that page every list alike."""
    limit: int = Field(default=500, ge=1, le=1000)
    """How many events to give at most."""


class Events(Answer):
    """A page of a match's log."""

    events: list[shown.Event]
    """In order, with no gaps."""
    next: int | None
    """The `after` to send for more; null if there are none."""


class Record(Answer):
    """A whole match, for `dicehall verify`."""

    format: int
    """The version of this layout: 1."""
    id: str
    """The match's id."""
    game: shown.GameId
    """The game."""
    kind: str
    """The kind of game, as `GET /v1/games` gives it."""
    options: dict[str, Any]
    """Its options."""
    seats: list[shown.Seat]
    """The seats, as in the state."""
    commitment: str
    """The SHA-256 of the secret, in hex."""
    secret: str | None
    """Null until the match has ended."""
    events: list[shown.Event]
    """The whole log."""


@routes.post("/v1/matches", "play", shown.State, status=201, creates=True, errors=[errors.NotFound])
async def create_match(call: Call, body: NewMatch) -> Any:
    """Make a match. It starts as soon as no seat is empty."""
    matches, game = call.hall.matches, GAMES[body.game]
    plan = Plan(
        game=game,
        options=parse_options(game, body.options),
        seats=[Seat("person", call.account.id), *(Seat(**dict(seat)) for seat in body.opponents)],
        first_seat=body.first_seat,
        turn_seconds=body.clock.turn_seconds if body.clock else None,
        visibility=body.visibility,
        rated=body.rated,
    )

    def create(conn: Connection) -> Json:
        matches.check_room(conn, call.account.id)
        return matches.state(matches.create(conn, plan, announce=False))

    return await call.create(create)


@routes.get("/v1/matches/{id}", "public", shown.State)
async def get_match(call: Call, id: str) -> Json:
    """Read a match's state. In a tournament, a player who reads it has turned up."""
    matches = call.hall.matches
    match = await matches.view(id, call.viewer)
    if call.visitor is not None and call.visitor.may("play"):
        match = await matches.attendance.arrive(match, call.viewer)
    return matches.state(match)


@routes.post(
    "/v1/matches/{id}/join", "play", shown.State, errors=[errors.MatchFull, errors.MatchOver]
)
async def join_match(call: Call, id: str, body: Empty) -> Json:
    """Take an open seat, or accept an invitation. Joining again changes nothing."""
    return call.hall.matches.state(await call.hall.matches.join(call.account, id))


@routes.post("/v1/matches/{id}/decline", "play", shown.State, errors=[errors.Conflict])
async def decline_invitation(call: Call, id: str, body: Empty) -> Json:
    """Decline an invitation, which calls the match off. Its creator cancels by resigning."""
    return call.hall.matches.state(await call.hall.matches.decline(call.account.id, id))


@routes.post(
    "/v1/matches/{id}/rematch", "play", shown.State, errors=[errors.Conflict, errors.MatchOver]
)
async def request_rematch(call: Call, id: str, body: Empty) -> Json:
    """Offer or accept a rematch, and get the new match. The next seat starts."""
    return call.hall.matches.state(await rematch(call.core, call.hall.matches, call.account, id))


@routes.post(
    "/v1/matches/{id}/actions",
    "play",
    Moved,
    guards_itself=True,
    errors=[
        errors.StaleSeq,
        errors.MatchNotStarted,
        errors.MatchOver,
        errors.NotYourTurn,
        errors.IllegalMove,
    ],
)
async def act(call: Call, id: str, body: Act) -> Json:
    """Make a move. It is committed before the answer, and with its `seq` is never made twice."""
    match, events = await call.hall.matches.act(call.caller, id, *body.move())
    return {"events": events, "state": call.hall.matches.state(match)}


@routes.get("/v1/matches/{id}/events", "public", Events)
async def list_events(call: Call, id: str, query: EventsWanted) -> Json:
    """Read a match's log."""
    match = await call.hall.matches.view(id, call.viewer)
    after = min(query.cursor or query.after, match.seq)
    found = await call.hall.matches.reading.page(match, after, query.limit + 1)
    events, following = paged(found, query.limit, lambda event: event["seq"])
    return {"events": events, "next": following}


@routes.get("/v1/matches/{id}/record", "public", Record)
async def get_record(call: Call, id: str) -> Json:
    """Read a whole match. Once it has ended, every die in it can be checked."""
    return await call.hall.matches.reading.record(await call.hall.matches.view(id, call.viewer))


@routes.get("/v1/matches/{id}/presence", "public", shown.Presence)
async def get_presence(call: Call, id: str) -> Json:
    """See which seats are connected, and how many are watching."""
    match = await call.hall.matches.view(id, call.viewer)
    return await call.hall.matches.presence.read(match.setup)
