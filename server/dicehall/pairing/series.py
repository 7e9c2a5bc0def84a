"""From the matches of one pairing to its result."""

from collections.abc import Sequence

from dicehall.pairing.model import Result


def first_seat(matches_played: int, seats: int = 2) -> int:
    """The sides take turns to start."""
    return matches_played % seats


def wins(entries: Sequence[str], matches: Sequence[Result]) -> dict[str, int]:
    return {entry: sum(match.winners == (entry,) for match in matches) for entry in entries}


def decide(
    entries: Sequence[str], matches: Sequence[Result], best_of: int, needs_winner: bool
) -> Result | None:
    """The pairing's result, or None if it takes another match. A no-show forfeits all of it."""
    last = matches[-1]
    if len(entries) > 2:
        return last
    totals = _totals(entries, matches)
    if last.forfeits:
        present = tuple(entry for entry in entries if entry not in last.forfeits)
        return Result(present, last.forfeits, totals)
    won = wins(entries, matches)
    leader, trailer = sorted(entries, key=lambda entry: -won[entry])
    remaining = max(best_of - len(matches), 0)
    if won[leader] - won[trailer] > remaining:
        return Result((leader,), (), totals, last.resigned)
    if remaining or needs_winner:
        return None
    return Result(tuple(entries), (), totals)


def add_up(entries: Sequence[str], matches: Sequence[Result], games: int) -> Result | None:
    """The result of so many games by their totals, or None if there are more to play."""
    forfeits = matches[-1].forfeits
    present = [entry for entry in entries if entry not in forfeits]
    if len(matches) < games and len(present) > 1:
        return None
    totals = _totals(present, matches)
    resigned = tuple(e for e in present if any(e in match.resigned for match in matches))
    finish = {entry: (entry not in resigned, totals.get(entry, 0)) for entry in present}
    winners = tuple(entry for entry in present if finish[entry] == max(finish.values()))
    return Result(winners, forfeits, totals, resigned)


def _totals(entries: Sequence[str], matches: Sequence[Result]) -> dict[str, int]:
    return {
        entry: sum(match.totals.get(entry, 0) for match in matches)
        for entry in entries
        if any(entry in match.totals for match in matches)
    }
