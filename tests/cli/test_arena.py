import json
import shlex
import subprocess
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from dicehall.cli.arena.referee import Referee
from dicehall.cli.strategy import register
from dicehall.games import GAMES
from dicehall.games.verify import verify
from tests.support.services import require_program

EXAMPLES = Path(__file__).parents[2] / "clients/examples"
SHORT = "farkle --target 1000 --no-review"

app = typer.Typer(rich_markup_mode=None)
register(app)


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def run(command):
    return CliRunner().invoke(app, f"arena {command}", catch_exceptions=False)


def report(command, exit_code=0):
    result = run(f"{command} --format json")
    assert result.exit_code == exit_code, result.output
    return json.loads(result.stdout)


def contest(command):
    (only,) = report(command)["contests"]
    return only


def saved(folder):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).glob("*.json"))}


def verified(folder):
    return [verify(json.loads(record)).totals for record in saved(folder).values()]


def test_the_examples_in_three_languages_play_farkle_alike():
    node, cc = require_program("node", package="nodejs"), require_program("cc", package="gcc")
    subprocess.run([cc, "-Wall", "-Werror", "-o", "mybot", EXAMPLES / "program.c"], check=True)
    bots = [str(EXAMPLES / "bot.py"), f"exec:{node} {EXAMPLES}/program.mjs", "exec:./mybot"]
    contests = report(f"farkle {shlex.join(bots)} --no-review --duplicate --games 4")["contests"]
    assert len(contests) == 3
    for each in contests:
        assert (each["forfeits"], each["win_rate"]["mean"]) == ([0, 0], 0.5)
        assert each["totals"][0] == each["totals"][1]
        assert each["totals"][0]["mean"] > 5000


def test_the_javascript_example_fills_a_sheet():
    bot = f"exec:{require_program('node', package='nodejs')} {EXAMPLES}/program.mjs"
    played = contest(f"poker_dice {shlex.quote(bot)} casual --no-review --games 2")
    assert played["forfeits"] == [0, 0]
    assert played["totals"][0]["mean"] > 50


def test_each_bot_imports_the_files_beside_it(tmp_path):
    for folder, move in (("v1", "state.legal[-1]"), ("v2", "{'type': 'resign'}")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "params.py").write_text(f"def choose(state): return {move}")
        (tmp_path / folder / "bot.py").write_text("from params import choose as bot")
    assert contest(f"{SHORT} v1/bot.py v2/bot.py --games 12")["wins"] == 12


def test_a_bot_that_raises_crashes_or_hangs_loses_only_that_game(tmp_path):
    (tmp_path / "frail.py").write_text(
        "import os, pathlib, time\n"
        "faults = [lambda: 1 / 0, lambda: os._exit(7), lambda: time.sleep(60)]\n"
        "def bot(state):\n"
        "    pathlib.Path(state.id).touch()\n"
        "    game = len(list(pathlib.Path().glob('arena-*')))\n"
        "    if game <= len(faults): faults[game - 1]()\n"
        "    return state.legal[-1]\n"
    )
    played = contest(f"{SHORT} casual frail.py --games 6 --move-seconds 2 --save kept")
    assert (played["games"], played["forfeits"]) == (6, [0, 3])
    causes = ["ZeroDivisionError", "exited with status 7", "no answer in"]
    for incident, cause in zip(played["incidents"], causes, strict=True):
        assert incident["message"].startswith("frail.py forfeits.")
        assert cause in incident["message"]
    assert len(verified("kept")) == 6


def test_a_game_that_nobody_will_finish_is_a_draw(monkeypatch):
    monkeypatch.setattr("dicehall.strategy.arena.MOST_MOVES", 10)
    played = contest("farkle greedy casual --games 2 --no-review --save kept")
    assert (played["draws"], len(verified("kept"))) == (2, 2)
    assert "Nobody had won" in played["incidents"][0]["message"]


@pytest.mark.parametrize("game", ["farkle", "poker_dice"])
def test_a_bot_scores_exactly_half_against_its_twin_on_duplicate_dice(game):
    played = contest(f"{game} expert expert --duplicate --games 3")
    assert played["games"] == 4
    assert played["win_rate"]["mean"] == 0.5
    assert played["win_rate_without_luck"] == {"mean": 0.5, "low": 0.5, "high": 0.5}
    assert played["errors"][0] == played["errors"][1]


@pytest.mark.parametrize("game", list(GAMES))
def test_saved_records_verify_and_agree_with_the_report(game):
    played = contest(f"{game} greedy casual --duplicate --games 4 --no-review --save kept")
    totals = verified("kept")
    greedy = [seats[number % 2] for number, seats in enumerate(totals)]
    assert (len(totals), sum(greedy) / 4) == (4, played["totals"][0]["mean"])


def test_jobs_change_neither_the_games_nor_where_the_test_stops(tmp_path):
    (tmp_path / "wild.py").write_text("import random\ndef bot(s): return random.choice(s.legal)")
    command = f"{SHORT} wild.py greedy --sprt --margin 10 --duplicate"
    alone = report(f"{command} --save alone")
    assert alone["verdict"]["decision"] == "second"
    assert report(f"{command} --save together --jobs 2") == alone
    assert saved("alone") == saved("together")


def test_a_stopped_run_resumes_where_it_was(monkeypatch):
    command = f"{SHORT} greedy casual --games 10 --duplicate"
    whole, play, played = report(f"{command} --save whole"), Referee.play, []

    def stop_once_at_six(referee, pair, number):
        played.append(number)
        if len(played) == 6:
            raise KeyboardInterrupt
        return play(referee, pair, number)

    monkeypatch.setattr(Referee, "play", stop_once_at_six)
    assert report(f"{command} --save parts", exit_code=130)["contests"][0]["games"] == 4
    with Path("parts/results.jsonl").open("a") as journal:
        journal.write("[[0, 1], 6, [1")
    assert report(f"{command} --save parts") == whole
    assert report(f"{command} --save parts") == whole
    assert played == [1, 2, 3, 4, 5, 6, 6, 7, 8, 9, 10]
    assert saved("parts") == saved("whole")


def test_a_folder_refuses_another_run_and_keeps_its_own(tmp_path):
    bot, command = tmp_path / "bot.sh", f"{SHORT} 'exec:sh bot.sh' casual --games 2 --save kept"
    bot.write_text("""while read -r state; do echo '{"type": "resign"}'; done""")
    report(command)
    before = saved("kept")
    assert "differs in: seed" in run(f"{command} --seed 1").stderr
    bot.write_text("exit")
    assert "differs in: the bots' files" in run(command).stderr
    (tmp_path / "kept/results.jsonl").write_text("rubbish\n")
    assert "is damaged" in run(command).stderr
    assert saved("kept") == before


def test_the_sequential_test_goes_by_the_score_without_luck():
    played = contest("farkle greedy casual --sprt --margin 5")
    assert played["games"] < 100
    assert played["verdict"]["basis"] == "win_rate_without_luck"
    assert played["verdict"]["decision"] == "first"


def test_the_last_line_is_the_verdict():
    last = run(f"{SHORT} casual greedy --games 10").stdout.splitlines()[-1]
    assert last.startswith("No verdict yet")
    assert last.endswith("more games.")


def test_three_bots_get_a_rating_list_and_a_verdict_on_the_best_two():
    meek = shlex.quote("""exec:sh -c 'while read -r s; do echo {\\"type\\":\\"resign\\"}; done'""")
    result = report(f"farkle casual {meek} greedy --games 100 --no-review")
    best, second, worst = result["ratings"]
    assert (best["player"], second["player"], worst["score"]) == ("greedy", "casual", 0)
    assert result["verdict"]["text"].startswith("greedy is better than casual")
