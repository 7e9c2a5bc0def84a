from random import Random

import pytest

from dicehall.strategy.arena import Outcome, summary
from dicehall.strategy.rating_list import ratings
from dicehall.strategy.verdict import ERROR_RATE, SequentialTest, elo, verdict

SCORES = {
    "wins and losses": (0.1, lambda rng, lead: rng.random() < 0.5 + lead),
    "duplicate pairs": (
        0.05,
        lambda rng, lead: 0.5 if rng.random() < 0.7 else rng.random() < 0.5 + lead / 0.3,
    ),
    "without luck": (0.02, lambda rng, lead: rng.gauss(0.5 + lead, 0.1)),
    "twins, but for a rare crash": (0.02, lambda rng, lead: 0.5 + (rng.random() < 2 * lead) / 2),
}


def decide(rng, score, lead, margin):
    test = SequentialTest(margin)
    while not test.decision:
        test.add(score(rng, lead))
    return test.decision


@pytest.mark.parametrize("runs", [400, pytest.param(2000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", SCORES)
def test_the_sequential_test_errs_no_more_than_it_says(kind, runs):
    rng, (margin, score) = Random(1), SCORES[kind]
    false = sum(decide(rng, score, 0, margin) != "level" for _ in range(runs)) / runs
    missed = sum(decide(rng, score, margin, margin) != "first" for _ in range(runs)) / runs
    print(f"{kind}: named one of two equals in {false:.2%}, and missed a lead in {missed:.2%}")
    noise = 2 * (ERROR_RATE / runs) ** 0.5
    assert max(false, missed) <= ERROR_RATE + noise
    assert missed > ERROR_RATE / 10, "It plays far longer than it needs to."


def judged(wins, losses):
    outcomes = [Outcome(score, (0, 0)) for score in [1] * wins + [0] * losses]
    return verdict({"players": ["old", "new"], **summary(outcomes)}, False, 0.01)


def test_a_verdict_names_the_better_player_by_how_much_and_how_surely():
    assert judged(460, 540)["text"] == (
        "new is better than old: it wins 54.00% (50.90% to 57.07%), or +28 Elo. "
        "Equal players would differ so much in 1.1% of runs."
    )


def test_the_games_that_are_forecast_bring_a_verdict():
    early = judged(52, 48)
    assert early["decision"] is None
    # A lead of 2 in 100 is 2.8 standard errors after 4,900 games.
    assert 4400 <= early["more_games"] <= 5000
    assert judged(52 * 48, 48 * 48)["decision"] == "first"


def test_players_are_level_only_once_the_interval_is_within_the_margin():
    assert judged(4000, 4000)["decision"] is None
    assert judged(5000, 5000)["decision"] == "level"


def test_ratings_recover_the_strengths_behind_the_results():
    strengths, rng, covered = [100, -20, -80], Random(1), 0

    def rate(first, second):
        chance = 1 / (1 + 10 ** ((strengths[second] - strengths[first]) / 400))
        assert elo(chance) == pytest.approx(strengths[first] - strengths[second])
        return summary([Outcome(rng.random() < chance, (0, 0)) for _ in range(100)])["win_rate"]

    for _ in range(100):
        found = ratings(3, {pair: rate(*pair) for pair in ((0, 1), (0, 2), (1, 2))})
        covered += sum(
            each["low"] < true < each["high"] for each, true in zip(found, strengths, strict=True)
        )
    assert 0.9 < covered / 300 < 0.99
