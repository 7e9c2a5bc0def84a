from random import Random

import pytest

from dicehall.games.base import Action
from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.sheet import SheetState
from dicehall.games.strategy import LEVELS
from dicehall.strategy.arena import outcome, play, summary
from tests.support.strategy import judges_for, play_log, table_for

BOXES = POKER_DICE.box_ids
RULES = FarkleOptions()


def farkle_move(level, totals, dice, turn_points=0, closer=None, left=()):
    state = FarkleState(RULES, 0, totals, frozenset(left), closer, dice, turn_points)
    return FARKLE.strategy().choose(state, level, Random(0), table_for(FARKLE, RULES))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [1, 2, 4])
@pytest.mark.parametrize(
    ("game", "options"),
    [("poker_dice", {}), ("farkle", {"entry": 1000, "target": 1500, "straight": 2500})],
)
def test_every_level_plays_legal_moves_to_the_end(game, options, seats, level):
    events, end = play_log(
        game, [level] * seats, seats, options, resign_at=20 if seats > 2 else None
    )
    assert events[-1]["type"] == "finished"
    assert max(end.totals) >= (1500 if game == "farkle" else 100)


def test_master_plays_farkle_against_several():
    assert max(play_log("farkle", ["master"] * 3, 1)[1].totals) >= RULES.target


@pytest.mark.parametrize("level", ["casual", "expert", "master"])
def test_only_greedy_banks_a_lost_last_round(level):
    position = {"totals": (8000, 10_000), "dice": (1, 2), "turn_points": 900, "closer": 1}
    assert farkle_move("greedy", **position).type == "bank"
    assert farkle_move(level, **position).type == "roll"


@pytest.mark.parametrize("level", ["expert", "master"])
def test_a_won_last_round_is_banked_unless_others_are_still_to_move(level):
    dice = (1, 2, 3, 3, 4, 6)
    assert farkle_move(level, (9950, 10_000), dice, closer=1).type == "bank"
    assert farkle_move(level, (9950, 9950, 10_000), dice, closer=2).type == "roll"
    assert farkle_move(level, (9950, 9950, 10_000), dice, closer=2, left={1}).type == "bank"


def test_expert_does_not_start_the_last_round_on_a_thin_lead():
    position = {"totals": (9000, 9950), "dice": (5, 2, 3, 4, 4), "turn_points": 1000}
    assert farkle_move("greedy", **position).type == "bank"
    assert farkle_move("expert", **position).type == "roll"


def test_poker_master_plays_against_the_leader():
    full = dict.fromkeys(BOXES, 0)
    mine = {box: 0 for box in BOXES if box != "chance"}

    def move(level, left):
        state = SheetState(
            2, (100, 229, 200), frozenset(left), (full, full, mine), (6, 6, 6, 4, 4), 1
        )
        return POKER_DICE.strategy().choose(state, level, Random(0))

    assert move("master", ()) == Action("roll", (0, 1, 2))
    assert move("master", {1}) == move("expert", ()) == Action("score", category="chance")


@pytest.mark.parametrize(("game", "options"), [(POKER_DICE, POKER_DICE.options()), (FARKLE, RULES)])
def test_the_arena_treats_both_seats_alike(game, options):
    players = [lambda state, _: game.strategy().choose(state, "expert", Random(0))] * 2
    first, second = (
        outcome(list(play(game, options, players, seat, Random(1)))) for seat in (0, 1)
    )
    assert (first.score, first.totals) == (1 - second.score, second.totals[::-1])


@pytest.mark.parametrize(
    ("game", "higher", "lower", "games"),
    [
        (POKER_DICE, "greedy", "casual", 20),
        (POKER_DICE, "expert", "greedy", 8),
        (FARKLE, "greedy", "casual", 6),
    ],
)
def test_a_level_beats_the_one_below_once_luck_is_taken_out(game, higher, lower, games):
    options, rng = RULES if game is FARKLE else POKER_DICE.options(), Random(5)
    choose = game.strategy().choose
    players = [lambda state, _, level=level: choose(state, level, rng) for level in (higher, lower)]
    logs = (list(play(game, options, players, number % 2, rng)) for number in range(games))
    report = summary([outcome(log, judges_for(game, options)) for log in logs])
    assert report["win_rate_without_luck"]["low"] > 0.5
