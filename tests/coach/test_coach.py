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
from dicehall.coach.shelf import Shelf
from dicehall.coach.turnstile import Turnstile
from dicehall.errors import Unavailable
from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.strategy.farkle.chances import WinTable
from dicehall.strategy.questions import FarkleQuestion, PokerQuestion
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
            await coach.advise(question)
        assert busy.value.retry_after >= 1
        async with asyncio.timeout(120):
            while True:
                with suppress(Unavailable):
                    return await coach.advise(question)
                await asyncio.sleep(0.05)

    # A real server runs on uvloop, whose pipes are not like asyncio's. Other tests cover those.
    advice = uvloop.run(solved())
    assert 0.55 < advice.value < 0.6
    assert asyncio.run(Coach(tmp_path).advise(question)) == advice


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


async def test_the_queue_is_bounded_and_long_solves_leave_room_for_quick_ones(coach):
    async def refusal(target):
        with pytest.raises(Unavailable) as busy:
            await coach.advise(to_win(target=target))
        return str(busy.value)

    refusals = [await refusal(20_000 - 50 * number) for number in range(6)]
    assert ["Too many" in detail for detail in refusals] == [False] * 4 + [True] * 2
    assert "being worked out" in await refusal(20_000)
    assert "being worked out" in await refusal(3000)
    await until(lambda: len(workers()) == 2)


def test_a_solve_dies_with_a_killed_server():
    script = """
import asyncio, contextlib, sys, uvloop
from dicehall.coach import Coach
from dicehall.errors import Unavailable
from dicehall.strategy.questions import FarkleQuestion
async def main():
    coach = Coach(None)
    await coach.start()
    assert "numpy" not in sys.modules, "a server should start without NumPy"
    with contextlib.suppress(Unavailable):
        await coach.advise(FarkleQuestion(objective="win", options={"target": 20000}))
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
    await coach.advise(to_win())
    analysis, passes = asyncio.create_task(coach.analyse("match", events)), 0
    while not analysis.done():
        await asyncio.sleep(0)
        passes += 1
    assert passes >= len(events) - 2
    assert analysis.result() == analysed(events)


async def test_a_flood_of_questions_is_cut_short_and_does_not_hold_up_a_bot(coach):
    question = PokerQuestion(objective="turn")
    state = FarkleState(FarkleOptions(), 0, (0, 0), frozenset(), dice=(2, 2, 2, 5, 3, 4))
    await coach.advise(question)
    await coach.choose(FARKLE, state, "master")
    flood = [asyncio.create_task(coach.advise(question)) for _ in range(300)]
    await asyncio.sleep(0)
    await coach.choose(FARKLE, state, "master")
    assert sum(not task.done() for task in flood) > 250
    answers = await asyncio.gather(*flood, return_exceptions=True)
    assert sum(isinstance(answer, Unavailable) for answer in answers) == 300 - 256


async def test_a_caller_that_gives_up_frees_its_place():
    turnstile = Turnstile(most_waiting=1)

    async def through():
        async with turnstile.passage():
            return "through"

    abandoned = asyncio.create_task(through())
    await asyncio.sleep(0)
    abandoned.cancel()
    await asyncio.wait([abandoned])
    assert await through() == "through"


def flat(target):
    return WinTable(FarkleOptions(target=target), np.full((target // 50,) * 2, 0.5))


def test_the_shelf_is_bounded(tmp_path):
    shelf = Shelf(tmp_path, capacity=2)
    for target in (1000, 1050, 1100):
        shelf.put(flat(target))
    assert len(list(tmp_path.glob("*/*"))) == 2


def test_a_damaged_or_unwritable_shelf_is_only_a_miss(tmp_path, caplog):
    table = flat(1000)
    Shelf(tmp_path).put(table)
    (file,) = tmp_path.glob("*/*")
    file.write_bytes(file.read_bytes()[:200])
    assert Shelf(tmp_path).get(table.options) is None
    Shelf(file).put(table)
    assert Shelf(file).get(table.options) is None
    assert [record.levelname for record in caplog.records] == ["WARNING"] * 2
