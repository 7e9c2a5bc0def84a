"""The sheet of Yatzy."""

from importlib.resources import files

from dicehall.games.base import Dice
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.sheet import Bonuses, BonusSheetGame, Box, UpperBonus
from dicehall.games.sheet.boxes import counts, face_boxes

_AS_IN_POKER_DICE = {box.id: box for box in POKER_DICE.boxes}


def _sets(id: str, label: str, about: str, example: Dice, size: int, sets: int = 1) -> Box:
    """A box that adds up the highest `sets` sets of `size` dice alike, each of another face."""

    def points(dice: Dice) -> int:
        faces = sorted(face for face in set(dice) if dice.count(face) >= size)
        return size * sum(faces[-sets:]) if len(faces) >= sets else 0

    return Box(id, label, about, example, points)


def _straight(id: str, label: str, run: Dice) -> Box:
    about = f"Exactly {' '.join(map(str, run))}"
    return Box(id, label, about, run, lambda dice: sum(run) if dice == run else 0)


BOXES = (
    *face_boxes(),
    _sets("one_pair", "One pair", "Add up the highest pair", (6, 6, 4, 2, 1), 2),
    _sets("two_pairs", "Two pairs", "Pairs of two faces: add up those four", (6, 6, 4, 4, 1), 2, 2),
    _sets("three_kind", "Three alike", "Three match: add up those three", (5, 5, 5, 6, 2), 3),
    _sets("four_kind", "Four alike", "Four match: add up those four", (6, 6, 6, 6, 3), 4),
    _straight("small_straight", "Small straight", (1, 2, 3, 4, 5)),
    _straight("large_straight", "Large straight", (2, 3, 4, 5, 6)),
    Box(
        "full_house",
        "Full house",
        "Three of one face and two of another: add up all five",
        (3, 3, 3, 5, 5),
        lambda dice: sum(dice) if counts(dice) == [3, 2] else 0,
    ),
    _AS_IN_POKER_DICE["chance"],
    _AS_IN_POKER_DICE["five_kind"],
)

YATZY = BonusSheetGame(
    "yatzy",
    "Yatzy",
    summary="The Scandinavian sheet: fifteen boxes and a bonus.",
    sample=(6, 6, 4, 4, 1),
    how_to_play=(
        *POKER_DICE.how_to_play[:2],
        "When Ones to Sixes add up to 63 or more, you get a bonus of 50.",
        "After 15 rounds every box is full, and the highest total wins. There are no jokers.",
    ),
    boxes=BOXES,
    bonuses=Bonuses(UpperBonus(points=50, threshold=63)),
    tables=files(__package__) / "tables",
)
