"""A bot left to itself."""

import asyncio

import pytest

from dicehall_client import Client, Plan, Runner, load_bot
from tests.support.sdk import EXAMPLE_BOT, SHORT_FARKLE, hasty, running
from tests.support.wire import eventually

SHORT = {"farkle": SHORT_FARKLE}


async def test_the_example_bot_plays_both_games_several_at_once(player):
    client, example = await player(), load_bot(str(EXAMPLE_BOT))
    results, in_hand, most = [], set(), 0

    def watched(state):
        nonlocal most
        in_hand.add(state.id)
        most = max(most, len(in_hand - {result.id for result in results}))
        return example(state)

    plan = Plan(against="casual", options=SHORT, matches=6, concurrency=3)
    assert await Runner(client, watched, plan, results.append).run() == 6
    assert sorted(state.game for state in results) == ["farkle"] * 3 + ["poker_dice"] * 3
    assert {state.result.reason for state in results} == {"completed"}
    assert len(await client.matches.mine()) == 6
    assert 2 <= most <= 3


async def test_it_accepts_invitations_to_its_games_and_declines_the_rest(player):
    bot, ada = await player(), await player()
    account = await bot.me()
    before = await ada.matches.create("farkle", [account], options=SHORT_FARKLE)
    async with running(Runner(bot, hasty, Plan(games=["farkle"]))):
        assert (await ada.play(before.id, hasty)).status == "finished"
        unknown = await ada.matches.create("poker_dice", [account])
        assert (await ada.play(unknown.id, hasty)).result.reason == "cancelled"
        again = await ada.matches.rematch(before.id)
        assert (await ada.play(again.id, hasty)).status == "finished"


async def test_a_new_run_takes_up_what_a_stopped_one_left(server, player):
    first, stuck = await player(), set()

    async def stalls(state):
        if state.table.round < 3:
            return hasty(state)
        stuck.add(state.id)
        return await asyncio.Future()

    plan = Plan(games=["poker_dice"], against="casual", matches=2)
    async with running(Runner(first, stalls, plan)):
        await eventually(lambda: len(stuck) == 2)
    await server.restart()
    async with Client(server.url, first.token) as second:
        assert await Runner(second, hasty, plan).run() == 2
        assert {(state.id, state.status) for state in await second.matches.mine()} == {
            (match, "finished") for match in stuck
        }


async def test_a_bot_that_raises_finishes_its_other_matches_and_starts_no_more(player):
    client = await player()

    def no_farkle(state):
        if state.game == "farkle":
            raise NotImplementedError("Farkle is for later.")
        return hasty(state)

    with pytest.raises(NotImplementedError):
        await Runner(client, no_farkle, Plan(against="casual", concurrency=2)).run()
    matches = {(state.game, state.status) for state in await client.matches.mine()}
    assert matches == {("poker_dice", "finished"), ("farkle", "playing")}


async def test_two_bots_meet_in_the_queue_as_often_as_planned(player):
    bots = [await player(), await player()]
    plan = Plan(queue="farkle", options=SHORT, matches=3, concurrency=2)
    assert await asyncio.gather(*(Runner(bot, hasty, plan).run() for bot in bots)) == [3, 3]
    assert [state.status for state in await bots[0].matches.mine()] == ["finished"] * 3
    assert (await bots[0].queue.status()).status == "idle"


async def test_it_enters_a_tournament_checks_in_and_stops_at_the_end(player):
    organiser, bot = await player(), await player("Rusty")
    calls = organiser.tournaments
    cup = await calls.create("Cup", "farkle", "round_robin", options=SHORT_FARKLE, check_in=True)
    await calls.add_bots(cup.id, "casual", 2)

    async def checked_in():
        return any(
            entry.name == "Rusty" and entry.checked_in for entry in await calls.entries(cup.id)
        )

    async with running(Runner(bot, hasty, Plan(tournaments=[cup.id]))) as run:
        await eventually(checked_in)
        await calls.start(cup.id)
        assert await run == 2
    assert (await calls.get(cup.id)).status == "finished"


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("absent.py", "no file"),
        ("mine.py", "no function `bot`"),
        ("mine.py:LIMIT", "no function `LIMIT`"),
        ("no_such.module:bot", "neither"),
        ("notes.txt/", "neither"),
    ],
)
def test_a_bot_that_cannot_be_found_is_explained(tmp_path, monkeypatch, source, fault):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "mine.py").write_text("LIMIT = 300\ndef choose(state): return LIMIT")
    assert load_bot("mine.py:choose")(None) == 300
    with pytest.raises(ValueError, match=fault):
        load_bot(source)


def test_a_bot_saved_as_windows_saves_it_loads(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "My Bot.PY").write_bytes(b"\xef\xbb\xbfdef bot(state):\r\n    return __file__\r\n")
    assert load_bot("My Bot.PY")(None).endswith("My Bot.PY")
