"""The ways to go wrong in Farkle."""

from dicehall.games.error_kinds import ErrorKind, ErrorKinds

KINDS = ErrorKinds(
    by_types={
        ("bank", "roll"): ErrorKind(
            "banked_too_soon", "Banking too soon", "Another roll was worth the risk."
        ),
        ("roll", "bank"): ErrorKind(
            "rolled_too_long", "Rolling once too often", "The points were worth more in the bank."
        ),
    },
    by_hold={
        "more": ErrorKind(
            "kept_too_many", "Keeping too many dice", "Fewer would have left you more to roll."
        ),
        "fewer": ErrorKind(
            "kept_too_few", "Keeping too few dice", "You gave up points that were worth keeping."
        ),
        "other": ErrorKind(
            "kept_other_dice", "Keeping the wrong dice", "Other scoring dice were worth more."
        ),
    },
)
