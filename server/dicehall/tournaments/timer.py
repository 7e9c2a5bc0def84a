"""The timer of a round, which decides nothing, and that of a continuous stage, which ends it.

Both stand still during a pause. A stage's also stands still while the service is down.
"""

from dicehall.core.uptime import Uptime
from dicehall.times import SECOND
from dicehall.tournaments.records import Tournament


def restart(tournament: Tournament, now: int) -> None:
    seconds = tournament.stage.format.time_limit or tournament.settings.round_seconds
    tournament.timer_left = seconds and seconds * SECOND
    tournament.timer_from = None if tournament.paused else now


def extend(tournament: Tournament, seconds: int) -> None:
    if tournament.timer_left is not None:
        tournament.timer_left += seconds * SECOND


def stop(tournament: Tournament, uptime: Uptime, now: int) -> None:
    if (end := true_end(tournament, uptime)) is not None:
        tournament.timer_left = end - now
    tournament.timer_from = None


def resume(tournament: Tournament, now: int) -> None:
    tournament.timer_from = now


def ends_at(tournament: Tournament) -> int | None:
    if tournament.timer_from is None or tournament.timer_left is None:
        return None
    return tournament.timer_from + tournament.timer_left


def true_end(tournament: Tournament, uptime: Uptime) -> int | None:
    """`ends_at`, with any outage that `give_back_downtime` has yet to add."""
    start, end = tournament.timer_from, ends_at(tournament)
    if start is None or end is None or not tournament.stage.format.continuous:
        return end
    return uptime.after(start, end - start)


def give_back_downtime(tournament: Tournament, uptime: Uptime) -> None:
    if tournament.timer_from is not None and (end := true_end(tournament, uptime)) is not None:
        tournament.timer_from = max(uptime.corrected(tournament.timer_from), uptime.known_until)
        tournament.timer_left = end - tournament.timer_from
