"""The boxes of Poker Dice, with two bonuses and a joker."""

from importlib.resources import files

from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.sheet import Bonuses, BonusSheetGame, Joker, RepeatBonus, UpperBonus

POKER_DICE_BONUS = BonusSheetGame(
    "poker_dice_bonus",
    "Poker Dice with bonuses",
    summary="Thirteen boxes, two bonuses and a joker.",
    sample=(6, 6, 6, 6, 6),
    how_to_play=(
        *POKER_DICE.how_to_play[:2],
        "When Ones to Sixes add up to 63 or more, you get a bonus of 35.",
        "While Five alike holds 50, every further turn that ends on five alike earns 100 more.",
        "Once Five alike is filled, even with 0, five alike are a joker. They must go in the box "
        "of their face if it is open. Otherwise they go in any open lower box, where a full house "
        "and the straights score in full. If none is open, they score 0 in another face's box.",
        "After 13 rounds every box is full, and the highest total wins.",
    ),
    boxes=POKER_DICE.boxes,
    bonuses=Bonuses(
        UpperBonus(points=35, threshold=63),
        RepeatBonus("Another five alike", "five_kind", points=100),
        Joker("five_kind", {"full_house": 25, "small_straight": 30, "large_straight": 40}),
    ),
    tables=files(__package__) / "tables",
)
