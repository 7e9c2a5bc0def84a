import pytest

from dicehall.games.base import winners
from dicehall.strategy.arena import Outcome, summary
from tests.support.strategy import analysed, play_log

SHEET = 229.6384995505


def net(seat):
    return seat["luck"] - seat["error"]


@pytest.mark.parametrize("time_outs", [0, 0.2])
@pytest.mark.parametrize(
    "players", [["random"], ["casual", "master"], ["random", "greedy", "expert"]]
)
def test_a_poker_total_is_the_average_plus_luck_less_error(players, time_outs):
    events, end = play_log("poker_dice", players, 3, time_outs=time_outs)
    analysis = analysed(events)
    assert [SHEET + net(seat) for seat in analysis["seats"]] == pytest.approx(end.totals, abs=1e-6)
    assert (analysis["unit"], analysis["chances"] is None) == ("points", len(players) != 2)
    lapses = [decision["seq"] for decision in analysis["decisions"] if decision["timed_out"]]
    assert lapses == [event["seq"] for event in events if event["type"] == "timed_out"]
    assert bool(lapses) == bool(time_outs)


@pytest.mark.parametrize("time_outs", [0, 0.1])
def test_a_two_seat_farkle_result_is_the_first_chance_plus_luck_less_error(time_outs):
    events, end = play_log("farkle", ["casual", "greedy"], 4, time_outs=time_outs)
    analysis = analysed(events)
    first, second = analysis["seats"]
    assert analysis["unit"] == "win_chance"
    assert 0.531671 + net(first) - net(second) == pytest.approx(int(winners(end) == [0]), abs=1e-5)


def test_other_farkle_matches_balance_in_points():
    options = {"entry": 0, "target": 2000}
    events, end = play_log("farkle", ["random", "casual", "greedy"], 5, options, time_outs=0.05)
    analysis = analysed(events)
    ends = [e for e in events if e["type"] in ("banked", "timed_out") or e.get("farkle")]
    for number, seat in enumerate(analysis["seats"]):
        turns = sum(event["seat"] == number for event in ends)
        assert 601.558654 * turns + net(seat) == pytest.approx(end.totals[number], abs=1e-3)
    assert (analysis["unit"], analysis["chances"]) == ("points", None)


@pytest.mark.parametrize(("game", "perfect"), [("poker_dice", "expert"), ("farkle", "master")])
def test_perfect_play_has_no_error_and_random_play_has_blunders(game, perfect):
    analysis = analysed(play_log(game, [perfect, "random"], 6)[0])
    good, bad = analysis["seats"]
    assert (good["error"], good["accuracy"]) == pytest.approx((0, 100), abs=1e-5)
    assert bad["blunders"] > 0
    assert 0 < bad["accuracy"] < 60


@pytest.mark.parametrize("game", ["poker_dice", "farkle"])
def test_chances_follow_every_event_and_end_at_a_resignation(game):
    events, _ = play_log(game, ["greedy", "casual"], 7, resign_at=25)
    analysis = analysed(events)
    assert [entry["seq"] for entry in analysis["chances"]] == [e["seq"] for e in events[1:]]
    *playing, resigned, finished = (entry["seats"] for entry in analysis["chances"])
    assert all(0 < first < 1 and first + second == pytest.approx(1) for first, second in playing)
    assert resigned == finished == [0, 1]
    rolled = [event["seq"] for event in events if event["type"] == "rolled"]
    assert [roll["seq"] for roll in analysis["rolls"]] == rolled


def test_a_decision_names_the_best_move_the_one_made_and_the_loss():
    events, _ = play_log("poker_dice", ["expert"], 1, resign_at=0)
    events[2:2] = [
        {"type": "rolled", "seat": 0, "hold": [], "dice": [6, 1, 2, 4, 6]},
        {"type": "rolled", "seat": 0, "hold": [4], "dice": [3, 3, 3, 3, 6]},
    ]
    analysis = analysed([{**event, "seq": seq} for seq, event in enumerate(events, 1)])
    assert analysis["rolls"][0]["luck"] == pytest.approx(229.757 - SHEET, abs=1e-3)
    measured = {
        "best": {"type": "roll", "hold": [0, 4]},
        "best_value": pytest.approx(229.757, abs=1e-3),
        "made_value": pytest.approx(227.309, abs=1e-3),
        "loss": pytest.approx(2.447, abs=1e-3),
    }
    assert analysis["decisions"] == [
        {
            "seq": 4,
            "seat": 0,
            "dice": [6, 1, 2, 4, 6],
            "made": {"type": "roll", "hold": [4]},
            **measured,
            "judgement": {"objective": "game", "exact": True, **measured},
            "mark": "mistake",
            "timed_out": False,
        }
    ]


def test_the_arena_counts_a_draw_as_half_and_gives_wilsons_interval():
    scores = [1] * 80 + [0.5] * 2 + [0] * 181
    rate = summary([Outcome(score, (0, 0)) for score in scores])["win_rate"]
    assert rate == pytest.approx({"mean": 81 / 263, "low": 0.2553, "high": 0.3662}, abs=5e-5)
