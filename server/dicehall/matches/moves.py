"""A person's move, from its arrival to its answer."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import orjson

from dicehall.accounts import Caller
from dicehall.core import Core
from dicehall.errors import Forbidden, NotFound, Problem, StaleSeq
from dicehall.games.base import Action
from dicehall.matches import referee, repeats, seating
from dicehall.matches.attendance import Attendance
from dicehall.matches.cache import MatchCache
from dicehall.matches.log import MatchLog
from dicehall.matches.model import Change, Match

T = TypeVar("T")

Answer = Callable[[Change | Exception, bytes], object]
"""Is called once, with the move's change and its events as JSON, or else with an error."""


class Moves:
    def __init__(
        self, core: Core, cache: MatchCache, log: MatchLog, attendance: Attendance
    ) -> None:
        self.core = core
        self.cache = cache
        self.log = log
        self.attendance = attendance

    def make(
        self,
        caller: Caller,
        match_id: str,
        sent: tuple[Action, int | None, str | None],
        answer: Answer,
    ) -> None:
        """Make a move, or find that it was made before. `sent` is its action, `seq` and salt."""
        move, core = _Move(self, caller, match_id, sent, answer), self.core
        account_id = caller.account.id
        try:
            counted = core.limits.hit_at_once("actions", account_id)
        except Problem as refusal:
            answer(refusal, b"")
            return
        if counted:
            core.work.person_moved(account_id)
            self.log.submit(match_id, move)
        else:
            self.log.spawn(move.submit_when_counted())


class _Move:
    """A `Proposal`. Only what is out of the ordinary, such as a repeat, takes a task."""

    __slots__ = ("_action", "_answer", "_caller", "_match_id", "_moves", "_salt", "_seq")

    def __init__(
        self,
        moves: Moves,
        caller: Caller,
        match_id: str,
        sent: tuple[Action, int | None, str | None],
        answer: Answer,
    ) -> None:
        self._moves = moves
        self._caller = caller
        self._match_id = match_id
        self._action, self._seq, self._salt = sent
        self._answer = answer

    def decide(self, match: Match) -> Change | None:
        caller, action = self._caller, self._action
        seat = match.setup.people.get(caller.account.id)
        if seat is None:
            match.setup.check_visible(caller.account.id)
            raise Forbidden("You have no seat in this match.")
        caller.require("play")
        now = self._moves.core.now()
        if action.type == "resign":
            if seat in match.play.left:
                return None
            if match.status == "waiting" and seat != 0:
                return seating.leave(match, seat, now)
            return referee.resign(match, seat, now)
        if self._seq is not None and self._seq != match.seq:
            raise StaleSeq(
                f"The match is at seq {match.seq}, not {self._seq}. Read its state again."
            )
        return referee.move(match, seat, action, now, self._salt)

    def accept(self, change: Change, logged: bytes) -> None:
        if not change.events:
            self._answer_after(self._find_repeat, None)
        elif change.match.setup.grace_until is not None:
            self._answer_after(self._note_arrival, change)
        else:
            self._answer(change, logged)

    def refuse(self, error: Exception) -> None:
        if isinstance(error, StaleSeq | Forbidden | NotFound):
            error.forget_frames()
            self._answer_after(self._find_repeat, error)
        else:
            self._answer(error, b"")

    async def submit_when_counted(self) -> None:
        """For the move that must ask the other nodes for more of its account's allowance."""
        core, account_id = self._moves.core, self._caller.account.id
        try:
            await core.limits.hit("actions", account_id)
        except Exception as error:  # noqa: BLE001 - it is the answer
            self._answer(error, b"")
        else:
            core.work.person_moved(account_id)
            self._moves.log.submit(self._match_id, self)

    def _answer_after(self, step: Callable[[T], Awaitable[Change]], given: T) -> None:
        async def finish() -> None:
            try:
                change = await step(given)
            except Exception as error:  # noqa: BLE001 - it is the answer
                self._answer(error, b"")
            else:
                self._answer(change, orjson.dumps(change.events))

        self._moves.log.spawn(finish())

    async def _note_arrival(self, change: Change) -> Change:
        match = await self._moves.attendance.arrive(change.match, self._caller.account.id)
        return Change(match, change.events)

    async def _find_repeat(self, refusal: Problem | None) -> Change:
        caller, match = self._caller, await self._moves.cache.current(self._match_id)
        find = partial(
            repeats.find,
            match=match,
            account_id=caller.account.id,
            action=self._action,
            seq=self._seq,
        )
        if caller.may("play") and (events := await self._moves.core.db.read(find)):
            return Change(match, events)
        if refusal is None:
            referee.check_not_over(match)
        raise refusal or Forbidden("You have forfeited your seat in this match.")
