import asyncio
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil
import pytest
import uvloop

from dicehall.coach import Coach
from dicehall.coach.table_cache import TableCache
from dicehall.core.work import Requester, requester
from dicehall.core.work.fair_queue import SHARE
from dicehall.errors import RateLimited, TryLater, Unavailable
from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.games.farkle.strategy.chances import WinTable
from dicehall.games.farkle.strategy.models import FarkleQuestion
from dicehall.games.farkle.strategy.recipe import win_recipe
from dicehall.games.poker_dice import POKER_DICE
from tests.support.strategy import analysed, play_log


@pytest.fixture
async def coach(tmp_path):
    coach = Coach(tmp_path)
    yield coach
    await coach.close()


def to_win(**options):
    return FarkleQuestion(objective="win", options=FarkleOptions(**options))


def workers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            found += [child] if "dicehall.coach.worker" in child.cmdline() else []
    return found


async def until(condition):
    async with asyncio.timeout(90):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


def test_other_options_are_unavailable_until_solved_and_then_cached(tmp_path):
    question = to_win(target=1000)

    async def solved():
        coach = Coach(tmp_path)
        with pytest.raises(Unavailable) as busy:
            await coach.advise(FARKLE, question)
        assert busy.value.retry_after >= 1
        async with asyncio.timeout(120):
            while True:
                with suppress(Unavailable):
                    return await coach.advise(FARKLE, question)
                await asyncio.sleep(0.05)

    # A real server runs on uvloop, whose pipes are not like asyncio's. Other tests cover those.
    advice = uvloop.run(solved())
    assert 0.55 < advice.value < 0.6
    assert asyncio.run(Coach(tmp_path).advise(FARKLE, question)) == advice


async def test_master_plays_on_while_its_table_is_solved_and_closing_ends_the_solve(coach):
    state = FarkleState(
        FarkleOptions(target=20_000), 0, (0, 0), frozenset(), dice=(2, 2, 2, 5, 3, 4)
    )
    assert await coach.choose(FARKLE, state, "master") == await coach.choose(
        FARKLE, state, "expert"
    )
    (worker,) = await until(workers)
    await coach.close()
    assert not worker.is_running()


async def test_the_queue_is_bounded_shared_and_long_solves_leave_room_for_quick_ones(coach):
    async def refusal(caller, target):
        requester.set(Requester(caller))
        with pytest.raises(TryLater) as busy:
            await coach.advise(FARKLE, to_win(target=target))
        return busy.value

    greedy = [await refusal("greedy", 20_000 - 50 * number) for number in range(3)]
    assert [each.status for each in greedy] == [503, 503, 429]
    others = [await refusal(f"other {number}", 19_000 - 50 * number) for number in range(8)]
    assert ["Too many" in each.detail for each in others] == [False] * 6 + [True] * 2
    assert "being worked out" in (await refusal("late", 20_000)).detail
    assert "being worked out" in (await refusal("greedy", 3000)).detail
    await until(lambda: len(workers()) == 2)


def test_a_solve_dies_with_a_killed_server():
    script = """
import asyncio, contextlib, sys, uvloop
from dicehall.coach import Coach
from dicehall.errors import Unavailable
from dicehall.games.farkle import FARKLE
from dicehall.games.farkle.strategy.models import FarkleQuestion
async def main():
    coach = Coach(None)
    await coach.start()
    assert "numpy" not in sys.modules, "a server should start without NumPy"
    with contextlib.suppress(Unavailable):
        question = FarkleQuestion(objective="win", options={"target": 20000})
        await coach.advise(FARKLE, question)
    await asyncio.sleep(200)
uvloop.run(main())
"""
    with subprocess.Popen([sys.executable, "-c", script]) as server:
        try:
            (worker,) = asyncio.run(until(lambda: workers(server.pid)))
        finally:
            server.kill()
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.02)


async def test_an_analysis_lets_the_loop_run_between_its_steps(coach):
    events, _ = play_log("farkle", ["casual", "greedy"], 1)
    await coach.advise(FARKLE, to_win())
    analysis, passes = (
        asyncio.create_task(coach.analyse("match", lambda: asyncio.sleep(0, events))),
        0,
    )
    while not analysis.done():
        await asyncio.sleep(0)
        passes += 1
    assert passes >= len(events) - 2
    assert analysis.result() == analysed(events)


async def test_a_flood_of_questions_is_cut_short_and_holds_up_no_bot_and_no_other_caller(coach):
    question = POKER_DICE.strategy().question(objective="turn")
    state = FarkleState(FarkleOptions(), 0, (0, 0), frozenset(), dice=(2, 2, 2, 5, 3, 4))
    await coach.advise(POKER_DICE, question)
    await coach.choose(FARKLE, state, "master")
    requester.set(Requester("greedy", refusable=True))
    flood = [asyncio.create_task(coach.advise(POKER_DICE, question)) for _ in range(300)]
    await asyncio.sleep(0)
    requester.set(Requester("other", refusable=True))
    await coach.choose(FARKLE, state, "master")
    await coach.advise(POKER_DICE, question)
    assert sum(not task.done() for task in flood) > SHARE - 8
    answers = await asyncio.gather(*flood, return_exceptions=True)
    assert sum(isinstance(answer, RateLimited) for answer in answers) == 300 - SHARE


def flat(target):
    options = FarkleOptions(target=target)
    return win_recipe(options), WinTable(options, np.full((target // 50,) * 2, 0.5)).dump()


def test_the_table_cache_is_bounded(tmp_path):
    cache = TableCache(tmp_path, capacity=2)
    for target in (1000, 1050, 1100):
        cache.put(*flat(target))
    assert len(list(tmp_path.glob("*/*"))) == 2


def test_a_damaged_or_unwritable_table_cache_is_only_a_miss(tmp_path, caplog):
    recipe, solved = flat(1000)
    TableCache(tmp_path).put(recipe, solved)
    (file,) = tmp_path.glob("*/*")
    file.write_bytes(file.read_bytes()[:200])
    assert TableCache(tmp_path).get(recipe) is None
    TableCache(file).put(recipe, solved)
    assert TableCache(file).get(recipe) is None
    assert [record.levelname for record in caplog.records] == ["WARNING"] * 2


def test_a_table_is_not_read_back_for_other_rules_of_the_same_size(tmp_path):
    recipe, solved = flat(1000)
    cache = TableCache(tmp_path)
    cache.put(recipe, solved)
    assert cache.get(recipe).dump() == solved
    assert cache.get(win_recipe(FarkleOptions(target=1000, entry=0))) is None


def test_routes_commands_and_casual_bots_need_no_numpy():
    script = """
import asyncio, sys
from dicehall.api.routes import all_operations
from dicehall.cli import build
from dicehall.coach import Coach
from dicehall.games import GAMES
build(), all_operations()
for game in GAMES.values():
    state = game.start(game.options(), 2, 0)._replace(dice=(1,) * game.dice)
    game.check(state, asyncio.run(Coach().choose(game, state, "casual")))
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
