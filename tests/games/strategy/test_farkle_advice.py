import pytest

from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.games.farkle.strategy import STRATEGY
from dicehall.games.farkle.strategy.models import FarkleQuestion
from dicehall.games.farkle.strategy.turn import for_turn
from tests.support.strategy import table_for


def ask(objective, dice="", **more):
    question = FarkleQuestion(objective=objective, dice=[int(face) for face in dice], **more)
    return STRATEGY.advise(question, table_for(FARKLE, question.rules))


def best(dice, advice):
    action = advice.choices[0].action
    return action.type, "".join(sorted(dice[at] for at in action.hold))


def test_the_odds_are_the_known_ones():
    table = STRATEGY.odds()
    assert [risk["farkles"] for risk in table["risks"]] == [4, 16, 60, 204, 600, 1080]
    assert table["tables"][0]["bank_from"] == [350, 300, 450, 1050, 3100, 18400]
    assert {
        row["table"]: (
            round(row["turn_value"], 6),
            round(row["entry_turn_value"], 3),
            round(row["first_to_move"], 6),
            *(round(position["chance"], 6) for position in row["positions"]),
        )
        for row in table["tables"]
    } == {
        "common": (601.558654, 580.900, 0.531671, 0.543810, 0.441406),
        "box": (542.063244, 510.195, 0.528845, 0.540383, 0.434459),
        "doubling": (601.136978, 580.043, 0.530950, 0.542895, 0.444772),
    }


@pytest.mark.parametrize(
    ("dice", "move", "value"),
    [
        ("155234", ("roll", "1"), 404.19),
        ("222534", ("roll", "5"), 368.93),
        ("555126", ("bank", "1555"), 600),
    ],
)
def test_the_best_move_is_the_known_one(dice, move, value):
    advice = ask("turn", dice)
    assert (best(dice, advice), round(advice.value, 2)) == (move, value)


@pytest.mark.parametrize("table", ["common", "box", "doubling"])
def test_banking_is_best_well_before_the_solved_range_ends(table):
    rolling = for_turn(FarkleOptions(table=table, straight=2500)).rolling
    assert all(
        rolling[steps].max() < 50 * steps for steps in range(len(rolling) - 50, len(rolling))
    )


@pytest.mark.parametrize("objective", ["turn", "win"])
@pytest.mark.parametrize("total", [0, 500])
def test_the_choices_are_the_legal_moves_with_each_set_of_faces_once(objective, total):
    dice = (5, 1, 5, 4, 4, 4)
    state = FarkleState(FarkleOptions(), 0, (total, 0), frozenset(), dice=dice)
    legal = [entry["action"] for entry in FARKLE.legal(state)]
    offered = [action.wire() for action, _ in ask(objective, "515444", totals=[total, 0]).choices]

    def faces(action):
        return action["type"], tuple(sorted(dice[at] for at in action["hold"]))

    assert all(action in legal for action in offered)
    assert sorted(map(faces, offered)) == sorted(set(map(faces, legal)))


def test_a_farkle_has_no_choices_and_passes_the_dice():
    assert ask("turn", "223346") == (0, [])
    advice = ask("win", "223346", totals=[3000, 4000])
    assert advice.choices == []
    assert advice.value == pytest.approx(1 - ask("win", totals=[4000, 3000]).value, abs=1e-6)


def test_in_the_last_round_a_bank_loses_draws_or_wins():
    choices = ask("win", "1523", turn_points=400, totals=[9500, 10_000]).choices
    banks = {action.hold: value for action, value in choices if action.type == "bank"}
    assert banks == {(0, 1): 1, (0,): 0.5, (1,): 0}


def test_a_small_lead_is_no_reason_to_start_the_last_round():
    advice = ask("win", "123346", totals=[9900, 9950])
    assert best("123346", advice) == ("roll", "1")


@pytest.mark.parametrize("objective", ["turn", "win"])
def test_a_turn_beyond_the_solved_range_banks(objective):
    advice = ask(objective, "1", turn_points=900_000, totals=[500, 500])
    assert best("1", advice) == ("bank", "1")
    assert advice.value == (900_100 if objective == "turn" else 1)
    assert 0.97 < advice.choices[1].value / advice.value < 0.995


def test_a_lead_beyond_reach_is_worth_nothing():
    assert ask("win", totals=[500, 1_000_000]).value == 0
