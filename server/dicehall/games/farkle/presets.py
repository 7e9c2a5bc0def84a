"""Sets of Farkle's house rules that have a name."""

from dicehall.games.description import Preset

_LARGER_SETS = ("four_alike", "five_alike", "six_alike")
_SIX_DICE_SETS = ("three_pairs", "four_and_pair", "two_triples")

PRESETS = (
    Preset(id="usual", name="Usual", summary="To 10,000, with a first bank of 500.", options={}),
    Preset(
        id="quick",
        name="Quick",
        summary="The usual scoring to 3,000, with no entry score.",
        options={"entry": 0, "target": 3000},
    ),
    Preset(
        id="bare",
        name="Bare",
        summary="Only 1s, 5s and triples score, and the first to 10,000 wins at once.",
        options={
            "straight": 0,
            "entry": 0,
            "ending": "at_once",
            "points": dict.fromkeys(_LARGER_SETS + _SIX_DICE_SETS, 0),
        },
    ),
    Preset(
        id="ten_turns",
        name="Ten turns",
        summary="Ten turns each. Bank at least 300, and lose 500 for three farkles in a row.",
        options={
            "table": "adding",
            "entry": 0,
            "minimum_bank": 300,
            "turns": 10,
            "penalty": 500,
            "points": {"three_pairs": 750, "four_and_pair": 0, "two_triples": 0},
        },
    ),
    Preset(
        id="kitchen",
        name="Kitchen",
        summary="Extra dice double a triple, five in a row score, and hot dice must be rolled.",
        options={
            "table": "doubling",
            "straight": 2000,
            "entry": 750,
            "hot_dice": "must_roll",
            "points": {
                "three_pairs": 1000,
                "four_and_pair": 1000,
                "two_triples": 0,
                "five_in_a_row": 750,
            },
        },
    ),
)
