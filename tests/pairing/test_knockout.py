from dataclasses import replace

from dicehall.pairing.bracket import seed_order
from dicehall.pairing.model import Result
from tests.support.formats import (
    better_seed_wins,
    decide,
    new_event,
    next_step,
    play_out,
    standings,
    take,
)


def slots(event):
    return {pairing.slot: pairing.entries for pairing in event.pairings}


def ranks(event):
    return [(row.rank, row.entry) for row in standings(event)]


def except_in(slot, result):
    return lambda pairing: result if pairing.slot == slot else better_seed_wins(pairing)


def test_eight_seeds_stand_in_the_standard_order():
    assert seed_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


def test_those_who_go_out_together_share_a_rank():
    event = play_out(new_event("single_elimination", 6), better_seed_wins)
    assert ranks(event) == [(1, "1"), (2, "2"), (3, "3"), (3, "4"), (5, "5"), (5, "6")]


def test_the_third_place_match_parts_the_semi_finalists():
    event = new_event("single_elimination", 4, third_place=True)
    event = play_out(event, except_in("T1.1", Result(("4",))))
    assert ranks(event) == [(1, "1"), (2, "2"), (3, "4"), (4, "3")]


def test_with_three_players_a_loser_who_meets_a_bye_moves_on():
    event = play_out(new_event("double_elimination", 3), better_seed_wins)
    assert slots(event) == {
        "W1.1": ("1",),
        "W1.2": ("2", "3"),
        "W2.1": ("1", "2"),
        "L1.1": ("3",),
        "L2.1": ("2", "3"),
        "F1.1": ("1", "2"),
    }


def test_a_deciding_final_follows_when_the_losers_champion_wins():
    event = play_out(new_event("double_elimination", 4), except_in("F1.1", Result(("2",))))
    assert slots(event)["F2.1"] == ("2", "1")
    assert ranks(event) == [(1, "1"), (2, "2"), (3, "3"), (4, "4")]


def test_the_first_drop_into_the_losers_bracket_brings_no_rematch():
    event = play_out(new_event("double_elimination", 16), better_seed_wins)
    early = [frozenset(p.entries) for p in event.pairings if p.round <= 3]
    assert len(set(early)) == len(early)


def test_a_double_forfeit_passes_a_bye_onward():
    event = play_out(new_event("single_elimination", 4), except_in("W1.1", Result((), ("1", "4"))))
    assert slots(event)["W2.1"] == ("2",)
    assert ranks(event)[0] == (1, "2")


def test_a_correction_displaces_only_what_followed_from_it():
    event = new_event("double_elimination", 8)
    event = decide(take(event, next_step(event)), better_seed_wins)
    event = take(event, next_step(event))
    assert event.format.misplaced(event) == []
    upset = replace(event.pairings[0], result=Result(("8",)))
    event = replace(event, pairings=[upset, *event.pairings[1:]])
    assert [pairing.slot for pairing in event.format.misplaced(event)] == ["W2.1", "L1.1"]


def test_no_round_is_made_beyond_the_one_allowed():
    event = new_event("single_elimination", 4)
    event = decide(take(event, next_step(event, 1)), better_seed_wins)
    assert next_step(event, 1).waiting
    assert [pairing.entries for pairing in next_step(event, 2).made] == [("1", "2")]
