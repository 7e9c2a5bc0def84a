"""Objective `win` on sheets: the one judgement, for any number of seats."""

from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from dicehall.games.base import Action
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.poker_dice_bonus import POKER_DICE_BONUS as AMERICAN
from dicehall.games.sheet import Box, SheetGame, SheetState
from dicehall.games.yatzy import YATZY
from tests.support.strategy import analysed, play_log

every_sheet = pytest.mark.parametrize("game", [POKER_DICE, AMERICAN, YATZY], ids=lambda g: g.id)


def state_of(game, seats, dice="", rolls_left=None):
    """Each seat is its open boxes and its total. The first is to move."""
    sheets = tuple({box: 0 for box in game.box_ids if box not in boxes} for boxes, _ in seats)
    totals, faces = tuple(total for _, total in seats), tuple(map(int, dice))
    return SheetState(0, totals, frozenset(), sheets, faces, rolls_left if dice else game.rolls)


def hint(game, *position):
    return game.strategy().hint(state_of(game, *position))


def plain_search(game):
    """The chance of the seat to move when both play to win, by trying everything."""

    @cache
    def turn(mine, theirs, lead):
        if mine:
            return roll(mine, theirs, lead, (), game.rolls)
        return 1 - turn(theirs, mine, -lead) if theirs else (lead > 0) + (lead == 0) / 2

    @cache
    def roll(mine, theirs, lead, kept, left):
        falls = [sorted(kept + f) for f in product(range(1, 7), repeat=game.dice - len(kept))]
        return sum(best(mine, theirs, lead, tuple(dice), left - 1) for dice in falls) / len(falls)

    @cache
    def best(mine, theirs, lead, dice, left):
        fills = [1 - turn(theirs, mine - {box}, -lead - game.scores(dice)[box]) for box in mine]
        holds = {kept for size in range(game.dice) for kept in combinations(dice, size) if left}
        return max(fills + [roll(mine, theirs, lead, kept, left) for kept in holds])

    return lambda mine, theirs, lead: turn(frozenset(mine), frozenset(theirs), lead)


def test_the_endgame_matches_a_plain_search_with_up_to_three_boxes_each():
    scoring = {
        "high": max,
        "gap": lambda dice: dice[1] - dice[0],
        "double": lambda dice: 9 * (dice[0] == dice[1]),
        "sixes": lambda dice: 2 * dice.count(6),
    }
    boxes = [Box(name, name, name, (1, 2), points) for name, points in scoring.items()]
    game = SheetGame("two", "Two", summary="", how_to_play=[], sample=(1, 2), boxes=boxes)
    search, rng = plain_search(game), Random(1)
    for counts in product((1, 2, 3), (0, 1, 2, 3)):
        mine, theirs = (rng.sample(game.box_ids, count) for count in counts)
        for lead in range(-25, 25, 3):
            advice = hint(game, [(mine, 30 + lead), (theirs, 30)])
            assert advice.exact
            assert advice.value == pytest.approx(search(mine, theirs, lead), abs=1e-9)


def test_poker_dices_endgame_matches_a_plain_search():
    mine, theirs = ["full_house", "large_straight"], ["small_straight", "five_kind"]
    advice = hint(POKER_DICE, [(mine, 150), (theirs, 145)])
    assert advice.value == pytest.approx(plain_search(POKER_DICE)(mine, theirs, 5), abs=1e-9)


@pytest.mark.parametrize(
    ("game", "boxes_open", "exact"),
    [
        (POKER_DICE, [3, 3], True),
        (POKER_DICE, [4, 3], False),
        (POKER_DICE, [2, 2, 2], False),
        (POKER_DICE, [1, 1, 1], False),
        (POKER_DICE, [1, 0, 0], True),
        (YATZY, [1, 1], True),
        (YATZY, [2, 1], False),
        (YATZY, [15], True),
    ],
)
def test_the_judgement_says_when_it_is_an_estimate(game, boxes_open, exact):
    state = state_of(game, [(game.box_ids[:count], 0) for count in boxes_open])
    judge = game.strategy().judgement(state)
    assert (judge.exact, judge.advise(state).exact) == (exact, exact)
    assert judge.objective == ("game" if len(boxes_open) == 1 else "win")


@every_sheet
@pytest.mark.parametrize("others", [[], [([], 100)], [([], 100), (["ones"], 90)]])
def test_the_last_turn_is_played_to_win_against_any_number(game, others):
    advice = hint(game, [(["chance"], 200), ([], 229), *others], "66644", 1)
    assert advice.choices[0].action == Action("roll", (0, 1, 2))
    assert advice.value == pytest.approx(1 / 36 + 2 / 36 / 2)


def test_a_draw_is_shared_by_all_who_are_level():
    for level in range(1, 6):
        advice = hint(YATZY, [(["ones"], 200), *[([], 200)] * level], "22346", 0)
        assert advice.value == pytest.approx(1 / (level + 1))


def test_seats_that_have_a_last_turn_are_expected_to_chase():
    chance = plain_search(POKER_DICE)(["chance"], [], -27)
    seats = [(["ones"], 227), (["chance"], 200)]
    assert hint(YATZY, seats, "22346", 0).value == pytest.approx(1 - chance, abs=1e-9)
    beaten = hint(POKER_DICE, [*seats, ([], 100)], "22346", 0)
    assert beaten.value == pytest.approx(1 - chance, abs=1e-9)


@every_sheet
def test_every_rival_lowers_the_chance(game):
    values = [hint(game, [(game.box_ids, 0)] * seats).value for seats in (2, 3, 6)]
    assert values == pytest.approx([1 / 2, 1 / 3, 1 / 6], abs=0.02)


@pytest.mark.parametrize(("game", "most"), [(POKER_DICE, 340), (YATZY, 374)])
@pytest.mark.parametrize("others", [[], [([], 0)]])
def test_the_remotest_chance_is_preferred_to_a_certain_loss(game, most, others):
    # Only a perfect sheet can draw.
    advice = hint(game, [(game.box_ids, 0), ([], most), *others], "11111", 0)
    alive = {action.category for action, value in advice.choices if value > 0}
    assert alive == {"ones", "five_kind"}
    advice = hint(game, [(game.box_ids, 0), ([], most), *others], "11112", 1)
    assert advice.choices[0].action.type == "roll"
    assert {value for action, value in advice.choices if action.type == "score"} == {0}
    assert hint(game, [(game.box_ids, 0), ([], most + 1), *others]).value == 0


def test_a_rival_may_always_throw_the_worst_dice():
    # Chance gives at least 5, and needs three rolls of five ones to give no more.
    advice = hint(POKER_DICE, [(["ones"], 200), (["chance"], 200)], "11112", 1)
    assert advice.choices[0].action == Action("roll", (0, 1, 2, 3))
    assert advice.value > 0


@every_sheet
@pytest.mark.parametrize("seats", [1, 2, 3])
def test_master_is_never_marked_down(game, seats):
    analysis = analysed(play_log(game.id, ["master"] * seats, seats)[0])
    assert {decision["judgement"]["loss"] for decision in analysis["decisions"]} == {0}


@every_sheet
def test_a_time_out_is_worth_the_box_that_it_fills(game):
    state = state_of(
        game, [(["ones", "chance"], 100), (["twos"], 115), (["sixes"], 108)], "12346", 1
    )
    judge = game.strategy().judgement(state)
    action, value = judge.lost_turn(state)
    assert action.category == "chance"
    assert 0 < value == pytest.approx(dict(judge.advise(state).choices)[action], abs=1e-9)
