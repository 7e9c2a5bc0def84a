import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicehall.ratings.skill import NEWCOMER, Skill, places, rate


def seats(*totals, left=()):
    return [{"total": total, "left": n in left} for n, total in enumerate(totals)]


@pytest.mark.parametrize(
    ("table", "winners", "expected"),
    [
        (seats(200, 180), [0], [0, 1]),
        (seats(200, 200), [0, 1], [0, 0]),
        (seats(300, 10, left=[0]), [1], [1, 0]),
        (seats(150, 250, 150, 200), [1], [2, 0, 2, 1]),
        (seats(900, 100, 200, 50, left=[0, 3]), [2], [2, 1, 0, 2]),
        (seats(10, 90, 50), [0], [0, 1, 2]),
    ],
    ids=["win", "draw", "leader resigns", "by total", "leavers share last", "ruling"],
)
def test_seats_are_placed_by_result_then_total_with_leavers_last(table, winners, expected):
    assert places(table, winners) == expected


def test_a_first_win_is_worth_60_points():
    winner, loser = rate([NEWCOMER, NEWCOMER], [0, 1])
    assert (round(winner.rating), round(loser.rating)) == (1560, 1440)
    assert winner.deviation < NEWCOMER.deviation


def test_a_draw_leaves_equals_alone_and_draws_others_together():
    assert [skill.rating for skill in rate([NEWCOMER] * 2, [0, 0])] == [1500, 1500]
    strong, weak = rate([Skill(1700, 80, 30), Skill(1400, 80, 30)], [0, 0])
    assert 1400 < weak.rating < strong.rating < 1700


def test_at_a_larger_table_each_place_gains_more_than_the_next():
    after = [skill.rating for skill in rate([NEWCOMER] * 4, [2, 0, 3, 1])]
    assert after[1] > after[3] > 1500 > after[0] > after[2]


def places_by(totals):
    return [sum(other > own for other in totals) for own in totals]


def test_joint_winners_gain_the_mean_of_first_and_second_place():
    apart = [skill.rating for skill in rate([NEWCOMER] * 6, range(6))]
    tied = [skill.rating for skill in rate([NEWCOMER] * 6, [0, 0, 2, 3, 4, 5])]
    assert tied == pytest.approx([(apart[0] + apart[1]) / 2] * 2 + apart[2:])
    assert tied[0] > tied[2]


@given(st.lists(st.integers(0, 4), min_size=2, max_size=8))
def test_among_equals_a_better_place_gains_more_and_the_same_place_the_same(totals):
    after = [skill.rating for skill in rate([NEWCOMER] * len(totals), places_by(totals))]
    assert places_by([round(rating, 6) for rating in after]) == places_by(totals)


SKILLS = st.builds(Skill, st.floats(800, 2400), st.floats(30, 200), st.just(20))


@given(st.lists(st.tuples(SKILLS, st.integers(0, 4)), min_size=2, max_size=8))
def test_nobody_would_have_gained_more_by_finishing_lower(table):
    skills, totals = zip(*table, strict=True)
    lower = rate(skills, places_by(totals))[0]
    higher = rate(skills, places_by([totals[0] + 1, *totals[1:]]))[0]
    assert higher.rating >= lower.rating - 1e-6


def test_winning_three_in_four_settles_near_the_elo_gap_of_191():
    lot, skills, gaps = random.Random(1), [NEWCOMER, NEWCOMER], []
    for _ in range(2000):
        skills = rate(skills, [0, 1] if lot.random() < 0.75 else [1, 0])
        gaps.append(skills[0].rating - skills[1].rating)
    assert sum(gaps[200:]) / len(gaps[200:]) == pytest.approx(191, rel=0.2)
