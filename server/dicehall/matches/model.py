"""A match as an immutable value: its set-up, and where its log has brought it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple, cast

from dicehall.errors import NotFound
from dicehall.games.base import Game, Json, Options, Position
from dicehall.games.dice import DealStream, Streams, commit
from dicehall.games.events import Disclosure, SeatInLog
from dicehall.games.replay import follow
from dicehall.roster import Turns

ENDED = ("finished", "abandoned")
COMPUTERS = ("bot", "roster")
EMPTY = ("open", "invite")


class Seat(NamedTuple):
    kind: str
    account_id: str | None = None
    level: str | None = None
    slot: int | None = None
    label: str | None = None
    """Shown in place of the account's name, for a tournament's entry that was added by name."""
    invited: bool = False
    name: str | None = None
    bot_account: bool = False

    def in_log(self) -> SeatInLog:
        """The seat as events show it: without a name."""
        shown: Json = {"kind": self.kind, "account_id": self.account_id}
        if self.kind == "bot":
            shown = {"kind": "bot", "level": self.level}
        elif self.kind == "roster":
            shown = {"kind": "roster", "slot": self.slot}
        return cast(SeatInLog, shown)

    def wire(self) -> Json:
        name = self.name
        if self.level is not None:
            name = f"{self.level.capitalize()} bot"
        elif self.slot is not None:
            name = f"Recording {self.slot + 1}"
        shown = {**self.in_log(), "name": self.label or name}
        return {**shown, "bot": True} if self.bot_account else shown


@dataclass(frozen=True, slots=True, repr=False)  # no repr: the secret must not reach a log
class Setup:
    id: str
    game: Game[Any, Any]
    options: Options
    seats: tuple[Seat, ...]
    secret: bytes
    visibility: str
    rated: bool
    turn_seconds: int | None
    first_seat: int | None
    created_at: int
    recording: Turns | None = None
    rematch_of: str | None = None
    tournament_id: str | None = None
    grace_until: int | None = None
    """While set, the clock waits for the players to turn up."""
    clock_from: int | None = None
    revision: int = 0
    deal_id: str | None = None
    """Set in an attempt at a deal, whose `secret` other matches share."""
    sealed: bool = False
    """Its deal is open: only its player may read it, and nobody may see its secret."""
    people: dict[str, int] = field(init=False)
    """The seat of each account that is playing."""
    named: tuple[str, ...] = field(init=False)
    """The accounts that are seated or invited."""
    computers: tuple[int, ...] = field(init=False)
    """The seats that the server plays."""
    revisable: bool = field(init=False)
    """Whether something outside the log could still change who may do what."""

    def __post_init__(self) -> None:
        seats = list(enumerate(self.seats))
        people = {s.account_id: n for n, s in seats if s.kind == "person" and s.account_id}
        object.__setattr__(self, "people", people)
        object.__setattr__(self, "named", tuple(s.account_id for s in self.seats if s.account_id))
        object.__setattr__(self, "computers", tuple(n for n, s in seats if s.kind in COMPUTERS))
        by_name = self.tournament_id and any(s.kind == "person" and s.label for s in self.seats)
        object.__setattr__(self, "revisable", self.grace_until is not None or bool(by_name))

    @property
    def commitment(self) -> str:
        return commit(self.secret)

    @property
    def secret_for_log(self) -> Disclosure:
        """What the last event says of the secret. An attempt's log never holds it."""
        return {} if self.deal_id else {"secret": self.secret.hex()}

    @property
    def overseen_by(self) -> str | None:
        """The tournament whose organisers may read the match although it is private."""
        return None if self.sealed else self.tournament_id

    def visible_to(self, account_id: str | None) -> bool:
        return self.visibility != "private" or account_id in self.named

    def check_visible(self, account_id: str | None) -> None:
        if not self.visible_to(account_id):
            raise no_such_match()


@dataclass(slots=True)
class Match:
    """`Final` keeps it unchanged. A frozen class would take four times as long to make."""

    setup: Final[Setup]
    status: Final[str]
    seq: Final[int]
    play: Final[Any]
    """The game's own state."""
    streams: Final[Streams | DealStream]
    changed_at: Final[int]
    turn_began: Final[int]
    rolled_at: Final[int]
    strikes: Final[tuple[int, ...]]
    """Each seat's time-outs since its last move."""
    first_seat: Final[int | None] = None
    result: Final[Json | None] = None

    @classmethod
    def blank(cls, setup: Setup) -> "Match":
        """Before the first event."""
        seats = len(setup.seats)
        play = setup.game.start(setup.options, seats, 0)
        at = setup.created_at
        streams = DealStream() if setup.deal_id else Streams.fresh(seats)
        return cls(setup, "waiting", 0, play, streams, at, at, 0, (0,) * seats)

    @property
    def turn(self) -> int | None:
        return self.play.turn if self.status == "playing" else None

    @property
    def ended(self) -> bool:
        return self.status in ENDED

    @property
    def shown_secret(self) -> str | None:
        """The secret, once it may be seen. Whatever shows a match takes it from here."""
        return None if self.result is None or self.setup.sealed else self.setup.secret.hex()

    @property
    def computer_to_move(self) -> bool:
        return self.play.turn in self.setup.computers and self.status == "playing"

    def after(self, event: Json, at: int, play: Any = None) -> "Match":
        """The match after one more event. `play` saves following the event through the rules."""
        setup, status, before = self.setup, self.status, self.play
        streams, began, rolled_at = self.streams, self.turn_began, self.rolled_at
        strikes, first, result = self.strikes, self.first_seat, self.result
        kind, seat = event["type"], event.get("seat", 0)
        if play is None:
            play = follow(setup.game, before, event)
        if kind == "rolled":
            streams, rolled_at = streams.after_roll(seat, event.get("salt")), at
        elif kind == "started":
            status, first, began = "playing", event["first_seat"], at
            play = setup.game.start(setup.options, len(setup.seats), event["first_seat"])
        elif kind in ENDED:
            status, result = kind, event["result"]

        if kind == "timed_out":
            strikes = _with(strikes, seat, strikes[seat] + 1)
        elif strikes[seat] and kind in ("rolled", "scored", "banked") and "auto" not in event:
            strikes = _with(strikes, seat, 0)

        if turn_passed(before, play):
            began = at
            if play is not before and kind != "started":
                streams = streams.after_turn()
        seq = event["seq"]
        return Match(
            setup, status, seq, play, streams, at, began, rolled_at, strikes, first, result
        )

    def after_all(self, events: Iterable[Json], at: int) -> "Match":
        match = self
        for event in events:
            match = match.after(event, at)
        return match


class Change(NamedTuple):
    """Events that are stored together or not at all, and the match once they are."""

    match: Match
    events: list[Json]


def turn_passed(before: Position, after: Position) -> bool:
    """A lone player's turn passes to the same seat. A seat that leaves out of turn passes none."""
    return not after.dice and (after.turn != before.turn or after.left == before.left)


def no_such_match() -> NotFound:
    return NotFound("There is no match with that id.")


def _with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*values[:index], value, *values[index + 1 :])
