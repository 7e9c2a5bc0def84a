import json

import pytest
import typer
from typer.testing import CliRunner

from dicehall.cli.strategy import register

app = typer.Typer(rich_markup_mode=None)
register(app)


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def run(command):
    return CliRunner().invoke(app, command, catch_exceptions=False)


def answer(command):
    result = run(f"{command} --format json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("dice", ["6 1 2 4 6", "61246", "6,1,2,4,6", "'6, 1, 2, 4, 6'"])
def test_dice_are_read_however_they_are_typed(dice):
    best = answer(f"advise poker_dice {dice}")["choices"][0]
    assert best == {
        "action": {"type": "roll", "hold": [0, 4]},
        "value": pytest.approx(229.757, abs=1e-3),
    }


def test_advice_and_odds_are_printed_in_words():
    assert "keep 5 and roll" in run("advise farkle 222534").stdout.splitlines()[4]
    assert "Farkle!" in run("advise farkle 223346").stdout
    assert "53.1671% chance" in run("advise farkle --objective win").stdout
    assert "1,080 of 46,656" in run("odds farkle").stdout
    last = "--open Chance --total 200 --opponent-open none --opponent-total 229 --rolls-left 1"
    assert "5.5556% chance" in run(f"advise poker_dice 66644 --objective win {last}").stdout


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("advise poker_dice 1246", "five dice, not 4"),
        ("advise poker_dice 12467", "digits 1 to 6"),
        ("advise poker_dice --open bonus", "--open"),
        ("advise poker_dice --objective win", "--opponent-open"),
        ("advise farkle 15", "at least 200"),
        ("advise farkle --target 1234", "--target"),
        ("arena farkle wizard", "casual, greedy, expert, master"),
        ("arena farkle nowhere.py:bot", "no file nowhere.py"),
        ("arena farkle exec:./nowhere casual", "Cannot run ./nowhere"),
        ("arena farkle --margin nan", "--margin"),
        ("arena poker_dice --entry 0", "for Farkle"),
        ("solve --shipped", "needs --out"),
    ],
)
def test_bad_input_is_a_usage_error_that_says_why(command, reason):
    result = run(command)
    assert result.exit_code == 2
    assert reason in result.stderr


def test_a_solve_is_cached_for_advice(tmp_path):
    printed = run("solve --target 1000").stdout
    (table,) = tmp_path.glob("cache/dicehall/*/*.npy")
    made = table.stat().st_ino
    assert f"{answer('advise farkle --objective win --target 1000')['value']:.4%}" in printed
    assert table.stat().st_ino == made


def test_the_arena_is_seeded_and_climbs_the_levels():
    command = "arena poker_dice --games 2 --no-review --seed"
    report = answer(f"{command} 1")
    assert [contest["players"] for contest in report["contests"]] == [
        ["greedy", "casual"],
        ["expert", "greedy"],
        ["master", "expert"],
    ]
    assert answer(f"{command} 1") == report
    assert answer(f"{command} 2")["contests"] != report["contests"]


@pytest.mark.parametrize(
    ("game", "player", "source"),
    [
        (
            "poker_dice",
            "mine.py:play",
            "def play(state): print('hm'); return state.legal[-1].action",
        ),
        ("farkle", "mine.py", "async def bot(state): return state.legal[-1]"),
        (
            "poker_dice",
            "mine:play",
            "def play(s): return s.legal[-1].action.model_dump(exclude_none=True)",
        ),
    ],
)
def test_a_users_bot_gets_its_win_rate_and_mean_error(tmp_path, game, player, source):
    (tmp_path / "mine.py").write_text(source)
    (contest,) = answer(f"arena {game} {player} expert --games 2")["contests"]
    assert contest["players"] == [player, "expert"]
    assert contest["win_rate_without_luck"]["mean"] < 0.5
    assert contest["errors"][0]["mean"] > contest["errors"][1]["mean"]


def test_a_bot_by_itself_meets_every_level_and_loses_by_resigning(tmp_path):
    (tmp_path / "meek.py").write_text("def bot(state): return {'type': 'resign'}")
    contests = answer("arena farkle meek.py --games 2")["contests"]
    assert [(contest["players"][1], contest["losses"]) for contest in contests] == [
        (level, 2) for level in ("casual", "greedy", "expert", "master")
    ]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("{'type': 'score', 'category': 'chance'}", "Roll before you fill a box"),
        ("{'type': 'roll', 'hold': ['0']}", "action.roll.hold.0"),
        ("{'type': 'roll', 'category': 'chance'}", "action.roll.category"),
        ("None", "returned no move"),
    ],
)
def test_a_bad_move_forfeits_the_game_and_says_why(tmp_path, move, reason):
    (tmp_path / "bad.py").write_text(f"def bot(state): return {move}")
    result = run("arena poker_dice bad.py casual --games 2 --no-review --format json")
    (contest,) = json.loads(result.stdout)["contests"]
    assert (result.exit_code, contest["losses"], contest["forfeits"]) == (0, 2, [2, 0])
    assert "game 1 of seed 0: bad.py forfeits" in result.stderr
    assert reason in result.stderr
