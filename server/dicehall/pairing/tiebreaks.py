"""Tie-breaks. Unplayed rounds are treated as in the 2023 edition of FIDE's regulations (C.07)."""

from collections.abc import Collection

from dicehall.checkpoints import checkpoint
from dicehall.pairing.model import Tiebreak
from dicehall.pairing.scores import Cards, Line, exact, score

DESCRIPTIONS: dict[Tiebreak, tuple[str, str]] = {
    "buchholz": ("Buchholz", "The sum of the opponents' scores."),
    "buchholz_cut1": ("Buchholz cut 1", "The sum of the opponents' scores, without the lowest."),
    "sonneborn_berger": (
        "Sonneborn-Berger",
        "The sum of the opponents' scores, each multiplied by the points won against them.",
    ),
    "direct_encounter": ("Direct encounter", "The points won among the tied, if all have met."),
    "wins": ("Wins", "The rounds won outright."),
    "dice_points": ("Dice points", "The sum of the totals of all matches."),
}
"""Each tie-break's name and summary."""

_SAT_OUT = ("requested_bye", "absent")
_UNAVAILABLE = (*_SAT_OUT, "forfeit_loss")


class Tiebreaker:
    def __init__(self, cards: Cards, forfeits_are_games: bool) -> None:
        self._cards = cards
        self._games = (
            ("played", "forfeit_win", "forfeit_loss") if forfeits_are_games else ("played",)
        )
        self.scores = {entry: score(card) for entry, card in cards.items()}
        self._as_opponent = {entry: _adjusted_score(card) for entry, card in cards.items()}

    def values(self, name: Tiebreak, tied: Collection[str]) -> dict[str, float]:
        """A tie-break's value for each of a group that is level on everything before it."""
        if name == "direct_encounter":
            return self._direct_encounter(set(tied))
        measure = {
            "buchholz": self._buchholz,
            "buchholz_cut1": self._buchholz_cut1,
            "sonneborn_berger": self._sonneborn_berger,
            "wins": self._wins,
            "dice_points": self._dice_points,
        }[name]
        return {entry: exact(measure(entry)) for entry in tied}

    def _opposition(self, entry: str) -> list[tuple[Line, float]]:
        """Each decided round with its opponent's score: at a larger table, their mean."""
        checkpoint()
        return [
            (line, sum(self._as_opponent[other] for other in line.opponents) / len(line.opponents))
            if line.kind in self._games and line.opponents
            else (line, self.scores[entry])  # a dummy, who did as well as oneself
            for line in self._cards[entry]
            if line.kind != "pending"
        ]

    def _buchholz(self, entry: str) -> float:
        return sum(strength for _, strength in self._opposition(entry))

    def _buchholz_cut1(self, entry: str) -> float:
        rounds = self._opposition(entry)
        strengths = [strength for _, strength in rounds]
        missed = [strength for line, strength in rounds if line.kind in _UNAVAILABLE]
        return sum(strengths) - min(missed or strengths, default=0)

    def _sonneborn_berger(self, entry: str) -> float:
        return sum(line.points * strength for line, strength in self._opposition(entry))

    def _wins(self, entry: str) -> float:
        return sum(line.outcome == "win" for line in self._cards[entry])

    def _dice_points(self, entry: str) -> float:
        return sum(line.total or 0 for line in self._cards[entry])

    def _direct_encounter(self, tied: set[str]) -> dict[str, float]:
        values = {}
        for entry in tied:
            games = [
                line
                for line in self._cards[entry]
                if line.kind in self._games and not tied.isdisjoint(line.opponents)
            ]
            if not tied <= {entry}.union(*(line.opponents for line in games)):
                return dict.fromkeys(tied, 0)
            values[entry] = score(games)
        return values


def _adjusted_score(card: list[Line]) -> float:
    """Rounds sat out with no return count as draws: an opponent's leaving is not one's fault."""
    total = 0.0
    returned = False
    for line in reversed(card):
        returned = returned or line.kind not in _UNAVAILABLE
        total += 0.5 if line.kind in _SAT_OUT and not returned else line.points
    return total
