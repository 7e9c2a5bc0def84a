from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from dicehall.pairing.formats import swiss
from dicehall.pairing.model import Entrant, Pairing, Result, Unplayable
from dicehall.pairing.rounds import rounds_in_cycle
from tests.support.formats import (
    better_seed_wins,
    by_chance,
    new_event,
    next_step,
    play_out,
    standings,
    withdraw,
)


def meetings(event):
    return Counter(frozenset(pairing.entries) for pairing in event.pairings)


def test_the_top_half_meets_the_bottom_half_and_starts_at_every_other_table():
    made = next_step(new_event("swiss", 8)).made
    assert [p.entries for p in made] == [("1", "5"), ("6", "2"), ("3", "7"), ("8", "4")]


def test_four_players_never_meet_twice_in_three_rounds_whatever_the_results():
    for outcomes in product([slice(0, 1), slice(1, 2), slice(0, 2)], repeat=4):
        script = iter(outcomes * 2)
        event = new_event("swiss", 4, rounds=3)
        event = play_out(event, lambda p, script=script: Result(p.entries[next(script)]))
        assert len(meetings(event)) == 6


@pytest.mark.parametrize("size", [5, 6, 7, 8, 9, 10, 14])
def test_the_most_rounds_that_fit_are_played_without_a_rematch_or_a_second_bye(size):
    for seed in range(6):
        event = new_event("swiss", size, rounds=rounds_in_cycle(size))
        assert set(meetings(play_out(event, by_chance(seed, "swiss"))).values()) == {1}


def test_too_many_rounds_are_refused_with_the_most_that_fit():
    with pytest.raises(Unplayable, match="at most 5 rounds"):
        new_event("swiss", 6, rounds=6)


def test_withdrawals_that_leave_no_fresh_pairing_bring_marked_rematches():
    event = new_event("swiss", 6, rounds=4)
    event = play_out(event, better_seed_wins, lambda event: withdraw(event, "3", "4", "5", "6"))
    assert [p.rematch for p in event.pairings if p.round > 1] == [False, True, True]


@pytest.mark.parametrize("size", [64, 256])
def test_equal_scores_meet_and_starts_even_out(size):
    def watch(event, step):
        points = {row.entry: row.points for row in standings(event)}
        assert all(points[p.entries[0]] == points[p.entries[1]] for p in step.made)

    no_draws = by_chance(3, "single_elimination")
    event = play_out(new_event("swiss", size, rounds=4), no_draws, watch=watch)
    starts = Counter(pairing.entries[0] for pairing in event.pairings)
    assert {starts[entry] for entry in event.active} <= {1, 2, 3}
    assert sum(starts[entry] == 2 for entry in event.active) >= 0.85 * size


def test_windows_widen_until_the_only_fresh_opponent_is_found():
    size = 4 * swiss.WINDOW + 2
    drawn = [("1", str(other)) for other in range(2, size)]
    history = [Pairing(1, entries, Result((), entries)) for entries in drawn]
    event = replace(new_event("swiss", size, rounds=2), pairings=history, round=1)
    made = event.format.pair_round(event)
    assert {"1", str(size)} in [set(pairing.entries) for pairing in made]
    assert not any(pairing.rematch for pairing in made)


def test_a_requested_bye_scores_as_asked_and_is_not_the_pairing_bye():
    event = new_event("swiss", 4, rounds=1)
    event = replace(event, entrants=[Entrant("1", byes={1: 0.5}), *event.entrants[1:]])
    points = {row.entry: row.points for row in standings(play_out(event, better_seed_wins))}
    assert points == {"1": 0.5, "2": 1, "3": 0, "4": 1}
