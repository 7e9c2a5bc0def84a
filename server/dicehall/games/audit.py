"""Play an untrusted log through the rules, one event at a time."""

from collections.abc import Callable, Mapping
from typing import Any

from dicehall.games.base import Dice, Game, IllegalAction, Options, too_few_remain, winners
from dicehall.games.dice import DealStream, Streams
from dicehall.games.events import Created, Ending, Joined, Left, Logged, Resigned, Started, TimedOut
from dicehall.games.record import Record
from dicehall.games.replay import STRIKES, action_of, time_out_penalty


class Fault(Exception):
    """The record is not one that an honest server could have written."""


class CannotCheck(Exception):
    """The record is neither sound nor faulty, as far as this version can tell."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Fault(fault)


class Audit:
    def __init__(
        self,
        game: Game[Any, Any],
        options: Options,
        record: Record,
        secret: bytes | None,
        salts: Mapping[int, str],
    ) -> None:
        seats = len(record.seats)
        require(1 <= seats <= game.max_seats, f"{game.name} cannot have {seats} seats")
        self._game, self._options, self._record = game, options, record
        self._secret, self._kept_salts = secret, salts
        self.state = game.start(options, seats, 0)
        self.dice = self.replayed_dice = 0
        self._phase = "new"
        self._kinds: list[str] = []
        self._streams: Streams | DealStream = Streams.fresh(seats)
        self._strikes = [0] * seats
        self._automatic: Logged | None = None
        self._last_departure = "completed"

    def take(self, event: Logged) -> None:
        checks: dict[str, tuple[Callable[[Any], None], tuple[str, ...]]] = {
            "created": (self._created, ("new",)),
            "joined": (self._joined, ("waiting",)),
            "left": (self._left, ("waiting",)),
            "started": (self._started, ("waiting",)),
            "timed_out": (self._timed_out, ("playing",)),
            "resigned": (self._resigned, ("waiting", "playing")),
            "finished": (self._finished, ("playing", "decided")),
            "abandoned": (self._abandoned, ("waiting", "called off", "playing", "decided")),
        }
        if self._automatic is not None:
            automatic, self._automatic = self._automatic, None
            _compare(event, automatic)
        else:
            check, phases = checks.get(event["type"], (self._moved, ("playing",)))
            require(self._phase in phases, f"this cannot happen while the match is {self._phase}")
            before = self.state if self._phase == "playing" else None
            check(event)
            if before is not None and self.state is not before and not self.state.dice:
                self._streams = self._streams.after_turn()
        if self._phase == "playing" and self.state.turn is None:
            self._phase = "decided"

    def conclude(self) -> None:
        require(self._phase != "new", "the log is empty")
        require(self._secret is None or self._phase == "over", "the log stops before the end")
        for number, seat in enumerate(self._record.seats):
            total, left = self.state.totals[number], number in self.state.left
            require(seat.total in (None, total), f"seat {number} scored {total}, not {seat.total}")
            require(
                seat.left in (None, left), f"seat {number} is wrongly shown as having left or not"
            )
            require(
                _vacant_as_one(seat.kind) == _vacant_as_one(self._kinds[number]),
                f"seat {number} is not of the kind that the log shows",
            )

    def _created(self, event: Created) -> None:
        record = self._record
        _compare(event, {"game": record.game, "commitment": record.commitment})
        require(event["options"] == record.options, "its options are not the record's")
        self._kinds = [seat["kind"] for seat in event["seats"]]
        require(len(self._kinds) == len(record.seats), "its seats are not the record's")
        require(
            "roster" not in self._kinds
            or (self._game.has_roster and self._kinds == ["person", "roster"]),
            "a roster seat can only be the one opponent, in a game that has a roster",
        )
        if "deal" in event:
            require(len(self._kinds) == 1, "an attempt at a deal has one seat")
            self._streams = DealStream()
        self._phase = "waiting"

    def _joined(self, event: Joined) -> None:
        seat = self._seat(event)
        require(self._kinds[seat] in ("open", "invite"), f"seat {seat} was not empty")
        self._kinds[seat] = "person"

    def _left(self, event: Left) -> None:
        seat = self._seat(event)
        require(seat and self._kinds[seat] == "person", f"nobody had joined seat {seat}")
        self._kinds[seat] = "open"

    def _started(self, event: Started) -> None:
        require(not {"open", "invite"} & set(self._kinds), "a seat is still empty")
        starters = [0] if "roster" in self._kinds else range(len(self._kinds))
        first = event["first_seat"]
        require(first in starters, f"seat {first} cannot move first")
        self.state = self._game.start(self._options, len(self._kinds), first)
        self._phase = "playing"

    def _moved(self, event: Logged) -> None:
        seat = self._on_turn(event)
        action = action_of(event)
        if action is None:
            raise Fault("it is marked automatic, and follows no time-out")
        require(list(action.hold) == sorted(action.hold), "its hold is not sorted")
        try:
            count = self._game.check(self.state, action)
        except IllegalAction as error:
            raise Fault(f"the move is illegal: {error}") from None
        thrown = self._thrown(event, seat, count) if count else ()
        self.state, expected = self._game.apply(self.state, action, thrown)
        _compare(event, {"penalty": None, **expected})
        replayed = bool(count) and self._kinds[seat] == "roster"
        require(event.get("replayed", False) == replayed, f"`replayed` should be {replayed}")
        self._strikes[seat] = 0

    def _thrown(self, event: Logged, seat: int, count: int) -> Dice:
        streams, kind, salt = self._streams, self._kinds[seat], event.get("salt")
        if streams.counts_salt(seat):
            kept = self._kept_salts.get(seat, salt)
            require(salt == kept, f"seat {seat}'s salt is {salt}, not your {kept}")
        require(
            salt is None or (streams.counts_salt(seat) and kind == "person"),
            "a salt counts only on a person's first roll, and never in a deal",
        )
        require(not event.get("replayed") or kind == "roster", f"seat {seat} is not a roster seat")
        self._streams = streams.after_roll(seat, salt)
        if kind != "roster" and self._secret is not None:
            self.dice += count
            return streams.throw(self._secret, seat, salt, count)
        thrown = self._game.thrown(event)
        require(len(thrown) == count, f"{count} dice should have been thrown")
        self.replayed_dice += count
        return thrown

    def _timed_out(self, event: TimedOut) -> None:
        if event.get("no_show"):
            seat = self._seat(event)
            require(not self._streams.rolls[seat], f"seat {seat} had rolled, so it did turn up")
            _compare(event, {"forfeit": True})
        elif event.get("claimed"):
            seat = self._seat(event)
            require(self._strikes[seat], f"seat {seat} had not timed out since its last move")
            _compare(event, {"forfeit": True})
        elif event.get("idle"):
            seat = self._on_turn(event)
            require(any(self._streams.rolls), "nobody had rolled, so there was no match to stall")
            _compare(event, {"forfeit": True})
        else:
            seat = self._on_turn(event)
            self._strikes[seat] += 1
            _compare(event, {"forfeit": self._strikes[seat] >= STRIKES})
        penalty = None if event["forfeit"] else time_out_penalty(self._game, self.state)
        _compare(event, {"penalty": penalty})
        if event["forfeit"]:
            self._depart(seat, "timed_out")
        else:
            self.state, self._automatic = self._game.time_out(self.state)

    def _resigned(self, event: Resigned) -> None:
        seat = self._seat(event)
        require(
            event.get("ruling") or self._kinds[seat] == "person", f"seat {seat} is not a person's"
        )
        self._depart(seat, "ruling" if event.get("ruling") else "resigned")
        if self._phase == "waiting":
            self._phase = "called off"

    def _depart(self, seat: int, cause: str) -> None:
        require(seat not in self.state.left, f"seat {seat} had left already")
        self.state = self._game.leave(self.state, seat)
        if too_few_remain(len(self._kinds), self.state.left):
            self._last_departure = cause

    def _finished(self, event: Ending) -> None:
        decided = self._phase == "decided"
        reason, won = self._ended(event)
        if decided:
            right = winners(self.state)
            require(won == right, f"the winners are {right}, not {won}")
            require(reason == self._last_departure, f"the reason is {self._last_departure}")
        else:
            require(reason == "ruling", "the game was not over")
            require(set(won) <= set(range(len(self._kinds))), "a winner has no seat")

    def _abandoned(self, event: Ending) -> None:
        unplayed = (
            ["timed_out"] if STRIKES in self._strikes and not any(self._streams.rolls) else []
        )
        reasons = {"playing": ["expired", "ruling", *unplayed], "decided": unplayed}.get(
            self._phase, ["cancelled", "expired", "ruling"]
        )
        reason, won = self._ended(event)
        require(reason in reasons, "the match could not be abandoned here, for this reason")
        require(not won, "an abandoned match has no winners")

    def _ended(self, event: Ending) -> tuple[str, list[int]]:
        if "secret" in event:
            require(
                self._record.secret in (None, event["secret"]), "its secret is not the record's"
            )
        else:
            require(isinstance(self._streams, DealStream), "it does not give the secret")
        self._phase = "over"
        return event["result"]["reason"], event["result"]["winners"]

    def _seat(self, event: Logged) -> int:
        seat: int = event["seat"]
        require(0 <= seat < len(self._kinds), "it names no seat of this match")
        return seat

    def _on_turn(self, event: Logged) -> int:
        seat = self._seat(event)
        require(seat == self.state.turn, f"it was seat {self.state.turn}'s turn, not seat {seat}'s")
        return seat


def _compare(event: Logged, expected: Logged) -> None:
    for field, right in expected.items():
        found = event.get(field)
        require(found == right, f"`{field}` should be {right}, but is {found}")


def _vacant_as_one(kind: str) -> str:
    return "open" if kind == "invite" else kind
