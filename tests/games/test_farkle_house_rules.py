from itertools import product
from random import Random

import pytest
from pydantic import ValidationError

from dicehall.games.base import Action, IllegalAction, winners
from dicehall.games.farkle import FARKLE, FarkleOptions, holds, score
from dicehall.games.replay import time_out_penalty
from dicehall.games.verify import Fault, verify
from dicehall.matches import referee
from tests.support.farkle import FARKLED, RULES, THOUSAND, digits, falls, play, rules, start
from tests.support.records import opened, record_of


@pytest.mark.parametrize(
    ("options", "dice", "points"),
    [
        ({"table": "adding"}, "66666", 1800),
        ({"table": "adding", "points": {"three_ones": 400}}, "1111", 800),
        ({"points": {"four_alike": 0}}, "1111", 1100),
        ({"points": {"four_alike": 0}}, "2222", 0),
        ({"points": {"three_ones": 0}}, "111", 300),
        (RULES["bare"], "222222", 400),
        (RULES["bare"], "123456", 0),
        (RULES["kitchen"], "234565", 800),
        (RULES["kitchen"], "234566", 0),
        ({"straight": 0, "points": {"five_in_a_row": 500}}, "123456", 600),
    ],
)
def test_dice_score_their_best_split(options, dice, points):
    assert score(digits(dice), FarkleOptions(**options)) == points


@pytest.mark.parametrize(
    ("preset", "farkles"), [("bare", 1440), ("ten_turns", 1080), ("kitchen", 1080)]
)
def test_the_rolls_of_six_that_farkle(preset, farkles):
    options = rules(preset)
    assert sum(ways for dice, ways in falls(6).items() if not holds(dice, options)) == farkles


@pytest.mark.parametrize(
    ("options", "steps", "hold", "why"),
    [
        ({"minimum_bank": 300}, [*THOUSAND, ("", "115234")], "012", "Every bank .* 300, .* 250"),
        ({"minimum_bank": 300}, [("", "444236")], "012", "Your first bank .* 500"),
        ({"minimum_bank": 600}, [("", "555236")], "012", "Every bank .* 600"),
        ({"hot_dice": "must_roll"}, [("", "123456")], "012345", "must roll"),
        ({"hot_dice": "must_roll"}, [("", "111234"), ("012", "155")], "012", "must roll"),
    ],
)
def test_a_bank_that_the_rules_forbid_is_neither_offered_nor_taken(options, steps, hold, why):
    state, bank = play(start(1, **options), *steps), Action("bank", digits(hold))
    offered = [entry["action"] for entry in FARKLE.legal(state)]
    assert (bank._replace(type="roll").wire() in offered, bank.wire() in offered) == (True, False)
    with pytest.raises(IllegalAction, match=why):
        FARKLE.check(state, bank)


def test_leaving_a_scoring_die_avoids_the_roll_of_hot_dice():
    state = start(hot_dice="must_roll")
    assert play(state, ("", "111234"), ("012", "155"), ("01", "bank")).totals == (1150, 0)


def test_every_third_farkle_in_a_row_costs_the_penalty():
    state, penalties = start(1, penalty=500), []
    for _ in range(6):
        state, rolled = FARKLE.apply(state, Action("roll"), digits("223346"))
        penalties.append(rolled.get("penalty"))
    assert (penalties, state.totals) == ([None, None, 500] * 2, (-1000,))


def test_a_bank_starts_the_count_again_and_a_time_out_counts():
    state = play(start(1, penalty=500), *FARKLED * 2, *THOUSAND, *FARKLED)
    assert time_out_penalty(FARKLE, state) is None
    state, _ = FARKLE.time_out(state)
    table = FARKLE.table(state)
    assert (table["farkles"], table["penalty_at_stake"]) == ((2,), 500)
    assert time_out_penalty(FARKLE, state) == 500
    assert FARKLE.time_out(state)[0].totals == (500,)


@pytest.mark.parametrize("penalty", [1000, 2000])
def test_a_seat_that_has_banked_stays_on_the_board(penalty):
    state = play(start(1, penalty=penalty), *THOUSAND, *FARKLED * 3)
    table = FARKLE.table(state)
    assert (table["on_board"], table["least_bank"]) == ([True], 0)
    assert play(state, ("", "523346"), ("0", "bank")).totals == (1050 - penalty,)


def test_penalties_are_logged_and_verified_and_no_other_can_be_forged():
    changes, rng = [opened("farkle", turns=20, penalty=500)], Random(1)
    while not (match := changes[-1].match).ended:
        if not match.strikes[match.turn] and rng.random() < 0.2:
            changes.append(referee.time_out(match, 0))
        else:
            roll = Action.from_wire(FARKLE.legal(match.play)[0]["action"])
            changes.append(referee.move(match, match.turn, roll, 0))
    record = record_of(changes)
    assert verify(record).totals == (-3000, -3000)
    events = record["events"]
    assert {event["type"] for event in events if "penalty" in event} == {"rolled", "timed_out"}
    for at, event in enumerate(events[:60]):
        if event["type"] in ("rolled", "timed_out"):
            forged = event | {"penalty": None if "penalty" in event else 500}
            with pytest.raises(Fault, match="`penalty` should be"):
                verify(record | {"events": [*events[:at], forged, *events[at + 1 :]]})


def test_a_penalty_puts_no_seat_on_the_board():
    table = FARKLE.table(play(start(1, penalty=500), *FARKLED * 3))
    assert (table["on_board"], table["least_bank"]) == ([False], 500)


@pytest.mark.parametrize(
    ("ending", "movers"), [("last_turn_each", [0, 1]), ("equal_turns", [0]), ("at_once", [])]
)
def test_who_moves_after_the_target_is_banked(ending, movers):
    state, moved = play(start(3, 1, target=1000, ending=ending), *FARKLED, *THOUSAND), []
    while state.turn is not None:
        moved.append(state.turn)
        state = play(state, *FARKLED)
    assert (moved, winners(state)) == (movers, [2])


def test_each_seat_has_its_turns_whatever_the_target():
    state = play(start(3, 1, turns=2, target=1000, ending="at_once"), *THOUSAND)
    table = FARKLE.table(state)
    assert (table["round"], table["turns_left"], table["last_round"]) == (1, [2, 1, 2], False)
    state = play(FARKLE.leave(state, 1), *FARKLED * 2)
    table = FARKLE.table(state)
    assert (table["round"], table["turns_left"], table["last_round"]) == (2, [1, 0, 1], True)
    state = play(state, *FARKLED, *THOUSAND)
    assert (state.turn, winners(state)) == (None, [0])


def test_the_least_negative_total_wins():
    state = play(start(turns=6, penalty=2000), *THOUSAND, *FARKLED * 11)
    assert (state.turn, state.totals, winners(state)) == (None, (-1000, -4000), [0])


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"straight": 5050}, "straight"),
        ({"entry": 2050}, "entry"),
        ({"minimum_bank": 1050, "penalty": 500}, "minimum_bank"),
        ({"turns": 0}, "turns"),
        ({"turns": 51}, "turns"),
        ({"penalty": -50}, "penalty"),
        ({"hot_dice": True}, "hot_dice"),
        ({"ending": "never"}, "ending"),
        ({"points": {"four_alike": 10_050}}, "points.four_alike"),
        ({"points": {"two_triples": 25}}, "points.two_triples"),
        ({"points": {"straight": 500}}, "points.straight"),
        ({**RULES["bare"], "minimum_bank": 1000, "penalty": 2000}, "penalty"),
    ],
)
def test_a_refusal_names_the_option(options, named):
    with pytest.raises(ValidationError) as refusal:
        FarkleOptions(**options)
    assert [".".join(fault["loc"]) for fault in refusal.value.errors()] == [named]


def test_a_penalty_that_could_keep_a_game_from_ending_says_what_would_do():
    with pytest.raises(ValidationError, match=r"`minimum_bank` of 1000.*at most 900.*`turns`"):
        rules("bare", minimum_bank=1000, penalty=950)
    assert rules("bare", minimum_bank=1000, penalty=900).penalty == 900
    assert rules("bare", minimum_bank=1000, penalty=2000, turns=50).penalty == 2000


@pytest.mark.parametrize("preset", RULES)
def test_options_are_taken_back_as_they_are_given_out(preset):
    options = rules(preset)
    assert FarkleOptions.model_validate(options.model_dump()) == options
    assert FarkleOptions.model_validate_json(options.model_dump_json()) == options


def test_every_option_is_described_for_a_form():
    options = FarkleOptions.model_json_schema()["properties"]
    for field in (*options.values(), *options["points"]["properties"].values()):
        assert field["title"]
        assert field["description"]
        assert set(field.get("enum", ())) <= field.get("x-labels", {}).keys()


def test_the_reference_has_the_combinations_that_score_and_no_others():
    bare, kitchen = (
        {row.label: row for row in FARKLE.scoring(rules(preset))} for preset in ("bare", "kitchen")
    )
    assert list(bare) == ["One", "Five", "Three 1s", "Three 2s", "Three 6s"]
    assert (kitchen["Five in a row"].points, "Two triples" in kitchen) == (750, False)
    assert "4 times" in kitchen["Five alike"].description


def test_each_rule_of_play_changes_the_rules_in_words():
    endings = [{"turns": 5}, {"target": 5000}, {"ending": "at_once"}, {"ending": "equal_turns"}, {}]
    others = [{"penalty": 50}, {"minimum_bank": 50}, {"hot_dice": "must_roll"}, {"entry": 0}, {}]
    texts = {tuple(FARKLE.rules_in_words(rules(**a, **b))) for a, b in product(endings, others)}
    assert len(texts) == 25
