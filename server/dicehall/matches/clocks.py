"""When a match's time runs out. It all follows from the log, less the time that we were down."""

from dicehall.core import Core
from dicehall.matches.model import Match
from dicehall.times import DAY, SECOND

AFTER_A_ROLL = 15 * SECOND
"""Each roll leaves at least this long, since some games put no limit on a turn's rolls."""

COMPUTER_OVERDUE = SECOND
"""After this long any node may move for a computer seat, in case its own node has died."""


def deadline(match: Match, core: Core) -> int | None:
    setup = match.setup
    if setup.turn_seconds is None or match.status != "playing" or setup.grace_until is not None:
        return None
    allowance = setup.turn_seconds * SECOND
    return max(
        core.uptime.after(_once_the_clock_ran(match.turn_began, match, core), allowance),
        core.uptime.after(match.rolled_at, min(allowance, AFTER_A_ROLL)) if match.play.dice else 0,
    )


def _once_the_clock_ran(time: int, match: Match, core: Core) -> int:
    """The later of this time and the clock's start. Either may have been read off a fast clock."""
    if (start := match.setup.clock_from) is None:
        return time
    return max(core.uptime.corrected(time), core.uptime.corrected(start))


def by_correspondence(match: Match) -> bool:
    """With a day or more a turn, players need not be at the table together."""
    return (match.setup.turn_seconds or 0) * SECOND >= DAY


def is_short(match: Match) -> bool:
    """With less than an hour a turn, the players are expected to stay at the table."""
    return 0 < (match.setup.turn_seconds or 0) < 3600


def waits_until(match: Match, core: Core) -> int | None:
    """When the wait for players ends. Empty seats are kept for a turn's time at least."""
    setup = match.setup
    if match.status == "waiting":
        seconds = max(core.settings.waiting_seconds, setup.turn_seconds or 0)
        return core.uptime.after(setup.created_at, seconds * SECOND)
    return None if setup.grace_until is None or match.ended else no_show_at(match, core)


def no_show_at(match: Match, core: Core) -> int | None:
    """When the clock's wait for the players ends. By correspondence it lasts a turn at least."""
    setup, after = match.setup, core.uptime.after
    if setup.grace_until is None:
        return None
    grace_ends = after(setup.created_at, setup.grace_until - setup.created_at)
    if setup.turn_seconds is not None and by_correspondence(match):
        return max(grace_ends, after(match.turn_began, setup.turn_seconds * SECOND))
    return grace_ends


def due(match: Match, core: Core) -> int | None:
    """When the server must next act on the match if nobody else does."""
    setup, after = match.setup, core.uptime.after
    if match.ended:
        return None
    if match.status == "waiting":
        return waits_until(match, core)
    if match.computer_to_move:
        return core.uptime.corrected(match.changed_at) + COMPUTER_OVERDUE
    if setup.grace_until is not None:
        return no_show_at(match, core)
    idle_since = _once_the_clock_ran(match.changed_at, match, core)
    return deadline(match, core) or after(idle_since, core.settings.idle_seconds * SECOND)
