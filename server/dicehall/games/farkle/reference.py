"""Farkle's rules in words, and its scoring reference."""

from dicehall.games.description import ScoringRow
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.scoring import score

HOW_TO_PLAY = (
    "Roll six dice, and keep at least one that scores. Only dice from the same roll combine.",
    "Bank what you have kept this turn, or risk it by rolling the rest. Keep all six, and you "
    "have hot dice: you may roll them all again.",
    "A roll with nothing to keep is a farkle. The turn's points are gone, and the dice pass on.",
    "Your first bank must reach the entry score. When someone reaches the target, everyone else "
    "has one more turn, and then the highest total wins.",
)

_COMBINATIONS = (
    ("One", "Each 1", [1]),
    ("Five", "Each 5", [5]),
    ("Three 1s", "Three 1s in one roll", [1, 1, 1]),
    ("Three 2s", "Three alike score 100 times their face", [2, 2, 2]),
    ("Three 6s", "Three alike score 100 times their face", [6, 6, 6]),
    ("Four alike", "Four of one face", [4] * 4),
    ("Five alike", "Five of one face", [4] * 5),
    ("Six alike", "Six of one face", [4] * 6),
    ("Straight", "One of each face", [1, 2, 3, 4, 5, 6]),
    ("Three pairs", "Pairs of three different faces", [2, 2, 4, 4, 6, 6]),
    ("Four and a pair", "Four of one face and two of another", [3, 3, 3, 3, 5, 5]),
    ("Two triples", "Three each of two faces", [2, 2, 2, 5, 5, 5]),
)


def scoring_rows(options: FarkleOptions) -> list[ScoringRow]:
    return [
        ScoringRow(
            label=label, description=about, dice=dice, points=score(tuple(dice), options), box=None
        )
        for label, about, dice in _COMBINATIONS
    ]
