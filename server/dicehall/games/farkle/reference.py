"""Farkle's rules in words, and its scoring reference."""

from dicehall.games.description import ScoringRow
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.scoring import score

_ENDINGS = {
    "last_turn_each": "everyone else has one more turn, and then the highest total wins",
    "equal_turns": "those who have had fewer turns have one more, and then the highest total wins",
    "at_once": "they win at once",
}


def rules_in_words(options: FarkleOptions) -> list[str]:
    hot_dice = "must" if options.must_roll else "may"
    rules = [
        "Roll six dice, and keep at least one that scores. Only dice from the same roll combine.",
        "Bank what you have kept this turn, or risk it by rolling the rest. Keep all six, and you "
        f"have hot dice: you {hot_dice} roll them all again.",
        "A roll with nothing to keep is a farkle. The turn's points are gone, and the dice "
        "pass on.",
    ]
    if options.penalty:
        rules.append(
            f"Your third farkle in a row costs {options.penalty:,} points, even if that takes you "
            "below zero. Running out of time counts as a farkle."
        )
    if options.entry > options.minimum_bank:
        rules.append(f"Your first bank must be at least {options.entry:,}.")
    if options.minimum_bank:
        rules.append(f"Every bank must be at least {options.minimum_bank:,}.")
    if options.turns is None:
        return [*rules, f"When someone reaches {options.target:,}, {_ENDINGS[options.ending]}."]
    turns = "one turn" if options.turns == 1 else f"{options.turns} turns"
    return [*rules, f"Everyone has {turns}, and then the highest total wins."]


def scoring_rows(options: FarkleOptions) -> list[ScoringRow]:
    """A row for each combination that these rules have."""
    scoring = options.scoring
    by_face = "Three alike score 100 times their face"
    rows: list[tuple[str, str, list[int], int]] = [
        ("One", "Each 1", [1], 100),
        ("Five", "Each 5", [5], 50),
        ("Three 1s", "Three 1s in one roll", [1] * 3, scoring.alike[0][0]),
        ("Three 2s", by_face, [2] * 3, scoring.alike[1][0]),
        ("Three 6s", by_face, [6] * 3, scoring.alike[5][0]),
    ]
    for count, word in enumerate(("Four", "Five", "Six"), 4):
        triple, points = scoring.alike[3][0], scoring.alike[3][count - 3]
        about = f"{word} of one face"
        if points != scoring.alike[5][count - 3]:
            about += f" score {points // triple} times that face's triple"
        rows.append((f"{word} alike", about, [4] * count, points))
    rows += [
        ("Five in a row", "1 to 5, or 2 to 6", [2, 3, 4, 5, 6], scoring.five_in_a_row),
        ("Straight", "One of each face", [1, 2, 3, 4, 5, 6], scoring.straight),
        ("Three pairs", "Pairs of three different faces", [2, 2, 4, 4, 6, 6], scoring.three_pairs),
        (
            "Four and a pair",
            "Four of one face and two of another",
            [3, 3, 3, 3, 2, 2],
            scoring.four_and_pair,
        ),
        ("Two triples", "Three each of two faces", [2, 2, 2, 3, 3, 3], scoring.two_triples),
    ]
    return [
        ScoringRow(
            label=label,
            description=about,
            dice=dice,
            points=score(tuple(dice), options),
            box=None,
        )
        for label, about, dice, points in rows
        if points
    ]
