import asyncio
import json
import os
import shlex

import pytest

from dicehall_client.models.matches import State
from dicehall_client.programs import BotFailure, Program

STATE = {"id": "m", "game": "farkle", "status": "playing", "seq": 2, "seats": []}
LINE = json.dumps(STATE).encode()
ROLL = {"type": "roll"}
ROLLING = f"while read -r state; do echo '{json.dumps(ROLL)}'; done"


def shell(script):
    return f"exec:sh -c {shlex.quote(script)}"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "exited with status 3"),
        ("kill -TERM $$", "signal 15"),
        ("read -r state; echo hello", "answered `hello`, which is not an action"),
        ("read -r state; echo '[1]'", "not an action"),
        (r"read -r state; printf '\033[2J\n'", r"answered `\?\[2J`"),
        ("head -c 70000 /dev/zero", "more than 65,536 bytes"),
        ("sleep 60 & wait", "no answer in 0.9 s"),
    ],
)
def test_a_failure_names_its_cause_and_the_next_question_gets_a_new_process(
    tmp_path, script, cause
):
    once = f"if mkdir {tmp_path}/failed 2>/dev/null; then {script}; fi; {ROLLING}"
    with Program(shell(once), seconds=0.3 if "sleep" in script else 10) as program:
        with pytest.raises(BotFailure, match=cause):
            program.ask(LINE)
        assert program.ask(LINE) == ROLL


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("exec:", "needs a command"),
        ("exec:'open", "cannot be read"),
        ("exec:./nowhere", "Cannot run ./nowhere"),
        ("nowhere.py", "There is no file nowhere.py"),
        ("broken.py", "could not be loaded: ZeroDivisionError"),
    ],
)
def test_a_bot_that_cannot_start_says_why(tmp_path, monkeypatch, source, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("1 / 0")
    with pytest.raises(ValueError, match=reason), Program(source):
        pass


async def test_a_python_bot_answers_many_matches_and_outlives_its_exception(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import os\n"
        "async def bot(state):\n"
        "    print('thinking')\n"
        "    return {'type': 'roll', 'hold': [6 // state.seq, os.getpid()]}\n"
    )
    with Program(str(tmp_path / "mine.py")) as bot:
        states = [State.read({**STATE, "seq": seq}) for seq in (1, 0, 2, 3)]
        first, failure, *rest = await asyncio.gather(*map(bot, states), return_exceptions=True)
    pid = first["hold"][1]
    assert [move["hold"] for move in (first, *rest)] == [[6, pid], [3, pid], [2, pid]]
    assert "ZeroDivisionError" in str(failure)
    assert "mine.py, line 4" in str(failure)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_a_cancelled_question_does_not_answer_the_next():
    echoing = """while read -r state; do echo "{\\"type\\":$state}"; done"""
    with Program(shell(echoing)) as bot:
        abandoned = asyncio.create_task(bot(State.read(STATE)))
        await asyncio.sleep(0)
        abandoned.cancel()
        assert await bot(State.read({**STATE, "seq": 9})) == {"type": {**STATE, "seq": 9}}
