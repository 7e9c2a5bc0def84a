"""Telling a player who is not at the table of their turn, their deadline and the match's end.

A turn that passes to an absent player marks the match's row as due. A sweep on any node then reads
the match, and sends whatever is still true. So a reload, or a program that answers at once, makes
no notice, and a move between players who are both at the table writes nothing here.
"""

import logging
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, select, text, update

from dicehall.core import Core
from dicehall.errors import Unavailable
from dicehall.games.base import Json
from dicehall.matches import Match, Matches, clocks
from dicehall.matches.lifecycle import MatchEnded, MatchStarted, TurnBegan
from dicehall.notices import Notices, topic_of
from dicehall.storage import Prepared, after_commit
from dicehall.storage.tables.reminders import turn_reminders
from dicehall.times import SECOND, to_wire

log = logging.getLogger(__name__)

SLOW_SECONDS = 3600
"""With this long a turn, or with no clock, players are not expected to stay at the table."""
TIME_TO_RETURN = 3 * SECOND
LONGEST_WARNING = 6 * 3600 * SECOND
"""A deadline is near when a quarter of the turn is left, or this long if that is less."""

_DEAD_LINK = 90 * SECOND
"""A phone that has lost its link may seem to be at the table for this long."""
_LOOK_AGAIN = 300 * SECOND
_AT_ONCE = 50

_row = turn_reminders.c
_DUE = (
    select(turn_reminders)
    .where(_row.due_at <= bindparam("now"))
    .order_by(_row.due_at)
    .limit(_AT_ONCE)
)
_FORGET = Prepared(delete(turn_reminders).where(_row.match_id == bindparam("of_match")))
_AS_SEEN = _row.match_id == bindparam("of_match"), _row.version == bindparam("seen")
_FORGET_AS_SEEN = Prepared(delete(turn_reminders).where(*_AS_SEEN))
_SET_AS_SEEN = Prepared(update(turn_reminders).where(*_AS_SEEN))
_LOOK_BY = Prepared(
    text("""
        INSERT INTO turn_reminders AS r (match_id, due_at, version) VALUES (:match_id, :due_at, 0)
        ON CONFLICT (match_id) DO UPDATE SET version = r.version + 1,
            due_at = CASE WHEN r.due_at < excluded.due_at THEN r.due_at ELSE excluded.due_at END
    """)
)


class _Step(NamedTuple):
    """What one look at a match has decided."""

    seen: Row[Any]
    columns: Json | None
    """Its row's new values. None removes the row."""
    player: str | None = None
    notices: Sequence[tuple[str, Json]] = ()


class TurnReminders:
    def __init__(self, core: Core, matches: Matches, notices: Notices) -> None:
        self._core = core
        self._cache = matches.cache
        self._is_at_table = matches.presence.is_at_table
        self._notices = notices
        listeners = matches.listeners
        listeners.in_transaction(MatchStarted, self._started, wants=_has_slow_clock)
        listeners.in_transaction(TurnBegan, self._turn_began, wants=self._waits_for_absentee)
        listeners.in_transaction(MatchEnded, self._ended, wants=_had_begun)
        matches.presence.listeners.append(self._presence_changed)
        self._job = core.jobs.every(1, self._sweep)
        core.uptime.pull_back(_row.due_at)

    def _waits_for_absentee(self, match: Match) -> bool:
        player = _player_to_move(match)
        if player is None or len(match.setup.seats) == 1:
            return False
        return not self._is_at_table(match.setup.id, player)

    def _needs_telling(self, match: Match) -> bool:
        return _is_unhurried(match) and self._waits_for_absentee(match)

    def _started(self, conn: Connection, event: MatchStarted, match: Match) -> None:
        _look_by(match.turn_began + _quiet_time(match), [event.match], conn)

    def _turn_began(self, conn: Connection, event: TurnBegan, match: Match) -> None:
        if _is_unhurried(match):
            _look_by(event.began_at + TIME_TO_RETURN, [event.match], conn)
        after_commit(conn, partial(self._hint, event, match))

    def _hint(self, event: TurnBegan, match: Match) -> None:
        """Whatever the clock, a page that lists the player's matches can be redrawn at once."""
        assert event.account_id is not None
        push = {"type": "turn", "match": event.match, "deadline": self._deadline(match)}
        self._core.topics.publish(topic_of(event.account_id), push)

    def _deadline(self, match: Match) -> str | None:
        deadline = clocks.deadline(match, self._core)
        return None if deadline is None else to_wire(deadline)

    def _presence_changed(self, match_ids: set[str]) -> None:
        """A player who goes so soon after the turn began may never have seen it."""
        now = self._core.now()
        unseen = [
            match.setup.id
            for match in (cached.known for cached in map(self._cache.peek, match_ids) if cached)
            if match is not None
            and len(match.setup.people) > 1
            and self._needs_telling(match)
            and not match.play.dice
            and now - match.turn_began < _DEAD_LINK
        ]
        if unseen:
            self._core.jobs.spawn(self._write(partial(_look_by, now + TIME_TO_RETURN, unseen)))

    async def _write(self, work: partial[None]) -> None:
        await self._core.db.write(work)

    def _ended(self, conn: Connection, event: MatchEnded, match: Match) -> None:
        _FORGET.run(conn, {"of_match": event.match})
        if len(event.seats) == 1 and event.status == "finished" and not event.seats[0].left:
            return  # its only player has just made the last move
        for player, seat in match.setup.people.items():
            if not self._is_at_table(event.match, player):
                about = _about(match) | _outcome(event.winners, seat)
                self._notices.send(conn, [player], "match_ended", **about)

    async def _sweep(self) -> None:
        now = self._core.now()
        rows = await self._core.db.read(lambda conn: conn.execute(_DUE, {"now": now}).all())
        if steps := [await self._look(row, now) for row in rows]:
            steps.sort(key=lambda step: step.seen.match_id)
            await self._write(partial(self._take, steps))
        if len(rows) == _AT_ONCE:
            self._job.wake()

    async def _look(self, row: Row[Any], now: int) -> _Step:
        try:
            match = await self._cache.current(row.match_id)
        except Unavailable:
            raise
        except Exception:
            log.exception("Match %s could not be read for its reminders", row.match_id)
            return _Step(row, {"due_at": now + _LOOK_AGAIN})
        return _Step(row, None) if match.ended else self._decide(row, match, now)

    def _decide(self, row: Row[Any], match: Match, now: int) -> _Step:
        turn, player = match.turn_began, _player_to_move(match)
        about = _about(match)
        if deadline := self._deadline(match):
            about["deadline"] = deadline
        columns: Json = {}
        notices, looks = [], []
        if (row.due_at, row.version) == (0, 0):
            columns["told_of"] = turn  # the migration made the row, and that turn is old news
        elif row.told_of != turn and self._needs_telling(match):
            if now < (returned_by := self._core.uptime.corrected(turn) + TIME_TO_RETURN):
                looks.append(returned_by)
            else:
                columns["told_of"] = turn
                notices.append(("your_turn", about | {"seq": match.seq}))
        if _has_slow_clock(match):
            looks.append(now + _quiet_time(match))  # no later turn needs a warning before this
            ends = clocks.deadline(match, self._core)
            if ends is None:
                looks.append(now + _LOOK_AGAIN)  # the clock waits for the players to turn up
            elif now < ends - _warning(match):
                looks.append(ends - _warning(match))
            elif player is not None and now < ends and row.warned_of != turn:
                columns["warned_of"] = turn
                notices.append(("deadline_near", about))
        return _Step(row, columns | {"due_at": min(looks, default=None)}, player, notices)

    def _take(self, steps: Sequence[_Step], conn: Connection) -> None:
        """A step is void if a move, or another node, has changed its row since it was decided."""
        for seen, columns, player, notices in steps:
            same = {"of_match": seen.match_id, "seen": seen.version}
            if columns is None:
                _FORGET_AS_SEEN.run(conn, same)
                continue
            changed = _SET_AS_SEEN.run(conn, {**same, "version": seen.version + 1, **columns})
            if changed and player is not None:
                for kind, fields in notices:
                    self._notices.send(conn, [player], kind, **fields)


def _look_by(due_at: int, match_ids: Sequence[str], conn: Connection) -> None:
    _LOOK_BY.run(conn, *({"match_id": each, "due_at": due_at} for each in sorted(match_ids)))


def _player_to_move(match: Match) -> str | None:
    return None if (turn := match.turn) is None else match.setup.seats[turn].account_id


def _had_begun(match: Match) -> bool:
    """A match that is called off before it starts has notices of its own."""
    return match.first_seat is not None


def _has_slow_clock(match: Match) -> bool:
    return (match.setup.turn_seconds or 0) >= SLOW_SECONDS


def _is_unhurried(match: Match) -> bool:
    return match.setup.turn_seconds is None or _has_slow_clock(match)


def _warning(match: Match) -> int:
    return min((match.setup.turn_seconds or 0) * SECOND // 4, LONGEST_WARNING)


def _quiet_time(match: Match) -> int:
    """How long a turn runs before its deadline is near."""
    return (match.setup.turn_seconds or 0) * SECOND - _warning(match)


def _about(match: Match) -> Json:
    tournament = match.setup.tournament_id
    return {"match": match.setup.id} | ({"tournament": tournament} if tournament else {})


def _outcome(winners: Sequence[int], seat: int) -> Json:
    if not winners:
        return {}
    return {"outcome": "loss" if seat not in winners else "win" if len(winners) == 1 else "draw"}
