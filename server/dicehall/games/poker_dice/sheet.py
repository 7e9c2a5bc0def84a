"""The sheet of Poker Dice."""

from dicehall.games.sheet import Box, SheetGame
from dicehall.games.sheet.boxes import counts, face_boxes, longest_run

BOXES = (
    *face_boxes(),
    Box(
        "three_kind",
        "Three alike",
        "Three or more match: add up all five",
        (5, 5, 5, 6, 2),
        lambda dice: sum(dice) if counts(dice)[0] >= 3 else 0,
    ),
    Box(
        "four_kind",
        "Four alike",
        "Four or more match: add up all five",
        (6, 6, 6, 6, 3),
        lambda dice: sum(dice) if counts(dice)[0] >= 4 else 0,
    ),
    Box(
        "full_house",
        "Full house",
        "Three of one face and two of another",
        (3, 3, 3, 5, 5),
        lambda dice: 25 if counts(dice) == [3, 2] else 0,
    ),
    Box(
        "small_straight",
        "Small straight",
        "A run of four",
        (2, 3, 4, 5, 5),
        lambda dice: 30 if longest_run(dice) >= 4 else 0,
    ),
    Box(
        "large_straight",
        "Large straight",
        "A run of five",
        (2, 3, 4, 5, 6),
        lambda dice: 40 if longest_run(dice) == 5 else 0,
    ),
    Box(
        "five_kind",
        "Five alike",
        "All five match",
        (4, 4, 4, 4, 4),
        lambda dice: 50 if counts(dice) == [5] else 0,
    ),
    Box("chance", "Chance", "Anything: add up all five", (6, 5, 5, 3, 2), sum),
)

POKER_DICE = SheetGame(
    "poker_dice",
    "Poker Dice",
    summary="Three rolls, thirteen boxes.",
    sample=(5, 5, 5, 2, 2),
    how_to_play=(
        "Roll five dice. Then roll up to twice more, holding whichever dice you like each time.",
        "End the turn by filling one open box on your sheet. Dice that do not fit it score 0.",
        "After 13 rounds every box is full, and the highest total wins. There are no bonuses and "
        "no jokers.",
    ),
    boxes=BOXES,
    has_roster=True,
    schema_names={"Question": "PokerQuestion", "Opponent": "Opponent", "BoxOdds": "BoxOdds"},
)
