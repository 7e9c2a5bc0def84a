from dicehall.pairing.formats.round_robin import berger
from tests.support.formats import new_event, next_step, standings, take


def test_six_players_follow_the_berger_table():
    assert berger(6) == [
        [(1, 6), (2, 5), (3, 4)],
        [(6, 4), (5, 3), (1, 2)],
        [(2, 6), (3, 1), (4, 5)],
        [(6, 5), (1, 4), (2, 3)],
        [(3, 6), (4, 2), (5, 1)],
    ]


def test_a_later_bye_does_not_count_before_its_round():
    event = new_event("round_robin", 5)
    event = take(event, next_step(event))
    assert [row.points for row in standings(event)] == [1, 0, 0, 0, 0]
