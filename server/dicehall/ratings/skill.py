"""What a match's result does to its players' ratings. Pure."""

from collections.abc import Collection, Iterator, Sequence
from math import lcm
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

from dicehall.games.base import Json

PROVISIONAL_GAMES = 10
PROVISIONAL_OPPONENTS = 5


class Skill(NamedTuple):
    rating: float
    deviation: float
    games: int


NEWCOMER = Skill(1500.0, 200.0, 0)

# This beta makes a gap between two settled ratings mean about what it does in Elo. The small tau
# keeps a run of luck from moving a settled rating far.
_MODEL = PlackettLuce(mu=NEWCOMER.rating, sigma=NEWCOMER.deviation, beta=125.0, tau=3.0)


def places(seats: Sequence[Json], winners: Collection[int]) -> list[int]:
    """How many finished ahead of each seat: winners, the rest by total, then all who left."""

    def merit(number: int, seat: Json) -> tuple[int, int]:
        if number in winners:
            return 2, 0
        return (0, 0) if seat["left"] else (1, seat["total"])

    merits = [merit(number, seat) for number, seat in enumerate(seats)]
    return [sum(other > own for other in merits) for own in merits]


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    """Players who tie get the mean of what they would get in each of the places that they share.

    The model's own rule for ties can give joint winners less than the player behind them.
    """
    outcomes = [
        _MODEL.rate([[_MODEL.rating(s.rating, s.deviation)] for s in skills], ranks=list(ranks))
        for ranks in _with_ties_broken(skills, places)
    ]
    return [
        Skill(
            fmean(outcome[seat][0].mu for outcome in outcomes),
            fmean(outcome[seat][0].sigma for outcome in outcomes),
            skill.games + 1,
        )
        for seat, skill in enumerate(skills)
    ]


def _with_ties_broken(skills: Sequence[Skill], places: Sequence[int]) -> Iterator[list[int]]:
    """Rankings in which those who tie take each of their places equally often."""
    by_skill = sorted(range(len(skills)), key=skills.__getitem__)
    tied = {place: [seat for seat in by_skill if places[seat] == place] for place in places}
    for turn in range(lcm(*map(len, tied.values()))):
        yield [
            place + (tied[place].index(seat) + turn) % len(tied[place])
            for seat, place in enumerate(places)
        ]


def without_match(skill: Skill, gain: float) -> Skill:
    """A skill once a match that brought this gain is struck out."""
    if skill.games == 1:
        return NEWCOMER
    return Skill(skill.rating - gain, skill.deviation, skill.games - 1)


def is_established(skill: Skill, opponents: int) -> bool:
    return skill.games >= PROVISIONAL_GAMES and opponents >= PROVISIONAL_OPPONENTS


def standing(skill: Skill, established: bool) -> int:
    """The order of a leaderboard: by rating, with the provisional below all the rest."""
    return round(skill.rating * 100) + (10**9 if established else 0)
