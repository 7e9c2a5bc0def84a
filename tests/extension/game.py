"""A sheet game that nothing else in the project knows: four dice, two rolls, five boxes."""

from dicehall.games.sheet import Box, SheetGame
from dicehall.games.sheet.boxes import counts, face_boxes, longest_run


class FourSquare(SheetGame):
    def strategy(self):
        return None


FOUR_SQUARE = FourSquare(
    "four_square",
    "Four Square",
    summary="Four dice, two rolls, five boxes.",
    sample=(2, 2, 6, 6),
    how_to_play=["Roll four dice, and roll any of them once more.", "Then fill a box."],
    rolls=2,
    max_seats=4,
    boxes=[
        *face_boxes(4)[4:],
        Box(
            "evens",
            "Even dice",
            "Add up the even dice",
            (2, 4, 6, 1),
            lambda dice: sum(face for face in dice if face % 2 == 0),
        ),
        Box(
            "square",
            "Square",
            "Two pairs",
            (2, 2, 6, 6),
            lambda dice: 16 if counts(dice) == [2, 2] else 0,
        ),
        Box(
            "steps",
            "Steps",
            "A run of three",
            (3, 4, 5, 5),
            lambda dice: 12 if longest_run(dice) >= 3 else 0,
        ),
    ],
)
