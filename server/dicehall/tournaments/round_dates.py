"""The dates of a league's rounds. They bind only where rounds begin by themselves."""

from dicehall.times import from_datetime
from dicehall.tournaments.records import Tournament


def date_of(tournament: Tournament, round: int) -> int | None:
    dates = tournament.settings.round_dates
    return from_datetime(dates[round - 1]) if 1 < round <= len(dates) else None


def _binding(tournament: Tournament, round: int) -> int | None:
    stage = tournament.stage
    if tournament.settings.advance != "auto" or stage.format.continuous or round <= stage.called:
        return None
    return date_of(tournament, round)


def first_not_due(tournament: Tournament, now: int) -> tuple[int, int] | None:
    """The first round that must wait for its date, and that date."""
    for round in range(tournament.round + 1, len(tournament.settings.round_dates) + 1):
        if (date := _binding(tournament, round)) and date > now:
            return round, date
    return None


def next_round_is_due(tournament: Tournament, now: int) -> bool:
    """Whether it begins even with pairings open. A round that began late gets its results first."""
    date = _binding(tournament, tournament.round + 1)
    return date is not None and tournament.stage.round_began_at < date <= now
