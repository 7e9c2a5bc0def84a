"""The ways to go wrong on a sheet."""

from dicehall.games.error_kinds import ErrorKind, ErrorKinds

KINDS = ErrorKinds(
    by_types={
        ("score", "score"): ErrorKind(
            "wrong_box", "Filling the wrong box", "The dice were better spent on another box."
        ),
        ("score", "roll"): ErrorKind(
            "scored_too_soon", "Scoring too soon", "You filled a box when a roll was worth more."
        ),
        ("roll", "score"): ErrorKind(
            "rolled_too_long", "Rolling a good hand again", "The dice were worth more as they lay."
        ),
    },
    by_hold={
        "more": ErrorKind(
            "held_too_many", "Holding too many dice", "Some of your dice were better rolled again."
        ),
        "fewer": ErrorKind(
            "held_too_few", "Holding too few dice", "You rolled dice that were worth holding."
        ),
        "other": ErrorKind(
            "held_other_dice", "Holding the wrong dice", "Other dice promised more on your sheet."
        ),
    },
)
