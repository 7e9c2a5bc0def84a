from dataclasses import replace

import pytest

from dicehall.pairing.formats.round_robin import RoundRobin
from dicehall.pairing.formats.swiss import Swiss
from dicehall.pairing.model import Entrant, Pairing, Result, TournamentState, bye

standings = Swiss().standings


def won(round, winner, loser, **totals):
    return Pairing(round, (winner, loser), Result((winner,), totals=totals))


def event(entries, pairings, *tiebreaks):
    rounds = max(pairing.round for pairing in pairings)
    entrants = [Entrant(entry) for entry in entries]
    return TournamentState(entrants, pairings, rounds, rounds, tiebreaks=tiebreaks)


# Scores: a 2.5, b 1, c 2, d 1.5, e 1. Having left after round 2, e counts 1.5 as an opponent;
# d came back from the requested bye, and counts as scored.
UNPLAYED = [
    won(1, "a", "b", a=200, b=150),
    Pairing(1, ("d",), Result((), source="bye"), requested=0.5),
    won(1, "e", "c"),
    won(2, "a", "e", a=210),
    Pairing(2, ("b", "d"), Result(("d",), ("b",))),
    bye(2, "c"),
    Pairing(3, ("a",), Result((), source="bye"), requested=0.5),
    won(3, "c", "d"),
    bye(3, "b"),
]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("buchholz", {"a": 5, "b": 4.5, "c": 5, "d": 5, "e": 5.5}),
        ("buchholz_cut1", {"a": 2.5, "b": 3.5, "c": 3.5, "d": 3.5, "e": 4.5}),
        ("sonneborn_berger", {"a": 3.75, "b": 1, "c": 3.5, "d": 2.25, "e": 2}),
        ("wins", {"a": 2, "b": 1, "c": 2, "d": 1, "e": 1}),
        ("dice_points", {"a": 410, "b": 150, "c": 0, "d": 0, "e": 0}),
    ],
)
def test_unplayed_rounds_count_as_games_against_a_dummy(name, expected):
    table = standings(event("abcde", UNPLAYED, name))
    assert {row.entry: row.tiebreaks[0] for row in table} == expected


ALL_PLAY_ALL = [
    *(won(1, "b", "a", a=300), won(1, "c", "d")),
    *(won(2, "a", "c"), won(2, "d", "b")),
    *(won(3, "a", "d"), won(3, "b", "c")),
]


@pytest.mark.parametrize(
    ("tiebreaks", "order", "ranks"),
    [
        ((), "abcd", [1, 1, 3, 3]),
        (("direct_encounter", "dice_points"), "bacd", [1, 2, 3, 4]),
        (("dice_points", "direct_encounter"), "abcd", [1, 2, 3, 4]),
    ],
)
def test_tiebreaks_apply_in_the_order_chosen(tiebreaks, order, ranks):
    table = standings(event("abcd", ALL_PLAY_ALL, *tiebreaks))
    assert [(row.entry, row.rank) for row in table] == list(zip(order, ranks, strict=True))


def test_direct_encounter_is_zero_unless_all_the_tied_have_met():
    pairings = [won(1, "a", "b"), won(1, "c", "d"), won(2, "b", "c"), won(2, "d", "a")]
    table = standings(event("abcd", pairings, "direct_encounter"))
    assert [(row.rank, row.tiebreaks) for row in table] == [(1, (0,))] * 4


def test_a_disqualified_entry_comes_last():
    played = event("abcd", ALL_PLAY_ALL)
    entrants = [Entrant("a", active=False, disqualified=True), *played.entrants[1:]]
    assert [row.entry for row in standings(replace(played, entrants=entrants))] == list("bcda")


def round_robin(wins, forfeits="", **state):
    games = [won(1, *game) for game in wins.split()]
    games += [Pairing(1, (a, b), Result((a,), (b,))) for a, b in forfeits.split()]
    played = event(sorted(set(wins) - {" "}), games, *RoundRobin.default_tiebreaks)
    return [(row.rank, row.entry) for row in RoundRobin().standings(replace(played, **state))]


SIX = "61 25 43 64 53 12 26 13 54 65 14 32 36 24 51"


def test_direct_encounter_applies_again_to_those_still_tied():
    assert round_robin(SIX) == list(enumerate("265134", 1))


def test_in_a_round_robin_a_forfeit_counts_as_a_game():
    assert round_robin("41 23 34 13", "21 42") == list(enumerate("4213", 1))


def test_events_that_ended_under_the_first_edition_keep_their_ties():
    assert round_robin(SIX, tiebreak_edition=1)[:4] == [(1, "2"), (1, "6"), (3, "1"), (3, "5")]
    assert round_robin("41 23 34 13", "21 42", tiebreak_edition=1)[:2] == [(1, "2"), (1, "4")]
