import pytest

from dicehall.games.base import Action, IllegalAction
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.poker_dice_bonus import POKER_DICE_BONUS as AMERICAN
from dicehall.games.sheet import SheetState
from dicehall.games.verify import Fault, verify
from dicehall.games.yatzy import YATZY
from dicehall.matches import referee
from tests.support.records import opened, record_of

LOWER = dict.fromkeys(AMERICAN.box_ids[6:], 0)
SIXTY = {"fours": 12, "fives": 25, "sixes": 18, "ones": 5}


def at(sheet, dice):
    return SheetState(0, (sum(sheet.values()),), frozenset(), (sheet,), tuple(map(int, dice)), 0)


def offered(game, sheet, dice):
    entries = game.legal(at(sheet, dice))
    return {e["action"]["category"]: (e["points"], e.get("bonus")) for e in entries}


def fill(game, state, box):
    action = Action("score", category=box)
    game.check(state, action)
    return game.apply(state, action, ())


@pytest.mark.parametrize(
    ("dice", "scores"),
    [
        ("66441", {"one_pair": 12, "two_pairs": 20}),
        ("33355", {"one_pair": 10, "two_pairs": 16, "three_kind": 9, "full_house": 19}),
        ("22226", {"one_pair": 4, "three_kind": 6, "four_kind": 8}),
        ("44444", {"one_pair": 8, "three_kind": 12, "four_kind": 16, "five_kind": 50}),
        ("54321", {"small_straight": 15}),
        ("23456", {"large_straight": 20}),
        ("12346", {}),
    ],
)
def test_yatzy_scores_only_the_dice_that_count(dice, scores):
    faces = list(map(int, dice))
    lower = {box: YATZY.scores(faces)[box] for box in YATZY.box_ids[6:]}
    assert lower == {**dict.fromkeys(lower, 0), **scores, "chance": sum(faces)}


@pytest.mark.parametrize(("game", "bonus"), [(AMERICAN, 35), (YATZY, 50)])
def test_the_upper_bonus_comes_once_at_the_move_that_reaches_63(game, bonus):
    offers = offered(game, SIXTY, "23456")
    assert (offers["twos"], offers["threes"], offers["chance"]) == (
        (2, None),
        (3, bonus),
        (20, None),
    )
    after, event = fill(game, at(SIXTY, "23456"), "threes")
    assert (event["points"], event["bonus"], after.totals) == (3, bonus, (63 + bonus,))
    after, event = fill(game, after._replace(dice=(2, 2, 2, 1, 1)), "twos")
    assert "bonus" not in event
    assert game.table(after)["bonuses"][0]["upper"] == bonus


@pytest.mark.parametrize(("held", "bonus"), [(50, 100), (0, None)])
def test_a_joker_goes_in_its_face_then_below_and_last_in_another_face(held, bonus):
    sheet = {"five_kind": held}
    assert offered(AMERICAN, sheet, "44444") == {"fours": (20, bonus)}
    lower = {
        "three_kind": 20,
        "four_kind": 20,
        "full_house": 25,
        "small_straight": 30,
        "large_straight": 40,
    }
    assert offered(AMERICAN, {**sheet, "fours": 8, "chance": 9}, "44444") == {
        box: (points, bonus) for box, points in lower.items()
    }
    others = dict.fromkeys(["ones", "twos", "threes", "fives", "sixes"], (0, bonus))
    assert offered(AMERICAN, {**LOWER, **sheet, "fours": 8}, "44444") == others


def test_five_alike_are_no_joker_while_their_box_is_open_or_in_yatzy():
    offers = offered(AMERICAN, {"fours": 8}, "44444")
    assert (len(offers), offers["full_house"], offers["five_kind"]) == (12, (0, None), (50, None))
    offers = offered(YATZY, {"five_kind": 50}, "44444")
    assert (len(offers), offers["full_house"], offers["fours"]) == (14, (0, None), (20, None))


def test_a_joker_in_the_wrong_box_is_refused_with_the_right_one():
    state = at({"five_kind": 50}, "44444")
    assert AMERICAN.table(state)["joker"]
    with pytest.raises(IllegalAction, match="joker, and must go in `fours`"):
        fill(AMERICAN, state, "chance")


def test_one_move_can_earn_both_bonuses():
    after, event = fill(AMERICAN, at({**SIXTY, "five_kind": 50}, "22222"), "twos")
    assert (event["points"], event["bonus"], after.totals) == (10, 135, (255,))
    assert AMERICAN.table(after)["bonuses"] == [{"upper": 35, "repeat": 100}]


@pytest.mark.parametrize(
    ("sheet", "dice", "filled"),
    [
        ({}, "11111", {"category": "ones", "points": 5, "bonus": 100}),
        ({"ones": 2}, "11111", {"category": "large_straight", "points": 40, "bonus": 100}),
        ({"ones": 2}, "", {"category": "twos", "points": 0}),
    ],
)
def test_a_time_out_obeys_the_joker_and_earns_its_bonus(sheet, dice, filled):
    _, event = AMERICAN.time_out(at({**sheet, "five_kind": 50}, dice))
    assert event == {"type": "scored", "seat": 0, "auto": True, **filled}


def test_poker_dice_shows_no_trace_of_bonuses():
    state = at({**SIXTY, "five_kind": 50}, "22222")
    assert set(POKER_DICE.table(state)) == {"dice", "rolls_left", "round", "sheets"}
    assert {bonus for _, bonus in offered(POKER_DICE, state.sheets[0], "22222").values()} == {None}
    assert POKER_DICE.bonus_layout() == []


@pytest.mark.parametrize("game", [AMERICAN, YATZY], ids=lambda game: game.id)
def test_a_record_with_a_bonus_verifies_unless_the_bonus_is_changed(game):
    changes = [opened(game.id)]
    while not (match := changes[-1].match).ended:
        action = game.strategy().choose(match.play, "expert", None)
        changes.append(referee.move(match, match.turn, action, 0, None))
    record = record_of(changes)
    assert verify(record).totals == match.play.totals
    event = next(event for event in record["events"] if "bonus" in event)
    event["bonus"] += 1
    with pytest.raises(Fault, match=f"^event {event['seq']} "):
        verify(record)
    del event["bonus"]
    with pytest.raises(Fault, match=f"^event {event['seq']} "):
        verify(record)
