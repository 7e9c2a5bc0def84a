import pytest

from dicehall.games.base import Action
from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.games.farkle.strategy import STRATEGY
from dicehall.games.farkle.strategy.models import FarkleQuestion
from tests.support.farkle import rules, turn_values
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


@pytest.mark.parametrize(
    ("preset", "totals", "value"),
    [
        ("bare", None, 446.571440),
        ("ten_turns", None, 548.736282),
        ("kitchen", None, 643.985984),
        ("kitchen", [0, 0], 592.767551),
    ],
)
def test_a_turn_under_house_rules_has_the_known_worth(preset, totals, value):
    assert round(ask("turn", options=rules(preset), totals=totals).value, 6) == value


@pytest.mark.parametrize(
    ("options", "horizon"),
    [
        (rules(straight=2500), 500),
        (rules(table="box", straight=2500), 500),
        (rules(table="doubling", straight=2500), 500),
        (rules("kitchen"), 1200),
        (rules(points={"three_pairs": 10_000, "five_in_a_row": 10_000}), 2500),
    ],
)
def test_looking_further_ahead_changes_no_turn(options, horizon):
    six = turn_values(options, lambda steps: 50.0 * steps, 0, horizon)
    assert ask("turn", options=options).value == pytest.approx(six[0], abs=1e-7)
    hot = dict(ask("turn", "1", turn_points=22_000, options=options).choices)[Action("roll", (0,))]
    assert hot == pytest.approx(six[442], abs=1e-6)


def test_ten_turns_have_the_known_worth():
    assert round(ask("game", options=rules("ten_turns")).value, 6) == 5464.045639


@pytest.mark.parametrize(("farkles", "total"), [(0, 0), (2, 0), (1, 500), (2, 500)])
def test_objective_game_satisfies_its_equation(farkles, total):
    options = rules("kitchen", entry=500, minimum_bank=300, turns=6, penalty=1000)

    def worth(left, farkles, total):
        more = {"turns_left": left, "farkles": farkles, "totals": [total, 0]}
        return ask("game", options=options, **more).value

    banked, least = worth(3, 0, 500), 6 if total else 10
    bust = worth(3, (farkles + 1) % 3, total) - 1000 * (farkles == 2)
    six = turn_values(options, lambda s: 50.0 * s + banked if s >= least else -1e9, bust, 600)
    assert worth(4, farkles, total) == pytest.approx(six[0], abs=1e-6)


def test_two_farkles_in_a_row_make_a_small_bank_best():
    position = {"options": rules(turns=9, penalty=2000), "turn_points": 100, "turns_left": 5}
    moves = [best("12346", ask("game", "12346", farkles=n, **position))[0] for n in (0, 2)]
    assert moves == ["roll", "bank"]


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
    assert ask("turn", "223346") == (0, [], True)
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
