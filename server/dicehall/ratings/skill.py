"""What a match's result does to its players' ratings. Pure."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

from dicehall.games.base import Json

PROVISIONAL_GAMES = 10


class Skill(NamedTuple):
    rating: float
    deviation: float
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    @property
    def standing(self) -> int:
        """The order of a leaderboard: by rating, with the provisional below all the rest."""
        return round(self.rating * 100) + (0 if self.provisional else 10**9)

    def wire(self) -> Json:
        return {
            "rating": round(self.rating, 1),
            "deviation": round(self.deviation, 1),
            "games": self.games,
            "provisional": self.provisional,
        }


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
    teams = [[_MODEL.rating(skill.rating, skill.deviation)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=list(places))
    return [
        Skill(after.mu, after.sigma, before.games + 1)
        for before, [after] in zip(skills, rated, strict=True)
    ]
