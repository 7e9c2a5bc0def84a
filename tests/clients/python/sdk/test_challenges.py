"""Whom a bot plays, and what idle opponents can do to it."""

import asyncio
import logging

import pytest

from dicehall_client import Conflict, Plan, Runner, State, runner
from dicehall_client.challenges import Terms
from tests.support.sdk import hasty, running
from tests.support.wire import eventually

ONE_TURN = {"turns": 1}
INVITATION = {
    "id": "m",
    "game": "farkle",
    "status": "waiting",
    "seq": 1,
    "clock": {"turn_seconds": 60},
    "options": {"target": 2000, "points": {"three_pairs": 750, "four_alike": 0}},
    "seats": [
        {"kind": "person", "account_id": "ada", "name": "Ada"},
        {"kind": "invite", "account_id": "me", "name": "Rusty", "bot": True},
    ],
}
WITH_AN_OPEN_SEAT = {"seats": [*INVITATION["seats"], {"kind": "open"}]}


@pytest.mark.parametrize(
    ("terms", "changes", "refusal"),
    [
        (Terms(min_clock=60, max_clock=60, rated=False, bots=False, accounts=["ada"]), {}, None),
        (Terms(min_clock=61), {}, "its clock is too short"),
        (Terms(min_clock=61), {"clock": None}, None),
        (Terms(max_clock=59), {}, "its clock is too long"),
        (Terms(max_clock=59), {"clock": None}, "it has no clock"),
        (Terms(rated=True), {}, "it is not rated"),
        (Terms(rated=False), {"rated": True}, "it is rated"),
        (Terms(bots=True), {}, "Ada is no bot"),
        (Terms(accounts=["bo"]), {}, "Ada is not on the list"),
        (
            Terms(accounts=["ada"]),
            WITH_AN_OPEN_SEAT,
            "whoever takes the open seat is not on the list",
        ),
        (Terms(options={"farkle": {"points": {"three_pairs": 750}}, "yatzy": {"x": 1}}), {}, None),
        (Terms(options={"farkle": {"target": 1000}}), {}, "its option `target` has another value"),
    ],
)
def test_terms_say_why_they_refuse(terms, changes, refusal):
    assert terms.refusal(State.read(INVITATION | changes), "me") == refusal


async def status_once_answered(client, match):
    async def answered():
        return (await client.matches.get(match.id)).status != "waiting"

    await eventually(answered)
    return (await client.matches.get(match.id)).status


async def test_idle_matches_leave_room_but_one_account_cannot_pile_them_up(player, monkeypatch):
    monkeypatch.setattr(runner, "MOST_IDLE_WITH_ONE", 3)
    bot, ada, bo = await player(), await player(), await player()
    account = await bot.me()

    async def challenge(client):
        match = await client.matches.create("farkle", [account], options=ONE_TURN, first_seat=0)
        return match, await status_once_answered(client, match)

    async with running(Runner(bot, hasty, Plan(concurrency=1, idle_seconds=0.05))):
        matches, statuses = zip(*[await challenge(ada) for _ in range(4)], strict=True)
        assert statuses == ("playing", "playing", "playing", "abandoned")
        assert (await challenge(bo))[1] == "playing"
        assert (await ada.play(matches[0].id, hasty)).status == "finished"


async def test_a_match_in_which_the_bot_thinks_is_not_idle(player, caplog):
    caplog.set_level(logging.INFO, runner.log.name)
    bot, ada, thinking = await player(), await player(), asyncio.Event()
    account = await bot.me()

    async def ponders(state):
        thinking.set()
        await asyncio.Future()

    async with running(Runner(bot, ponders, Plan(concurrency=1, idle_seconds=0.05))):
        await ada.matches.create("farkle", [account], first_seat=1)
        await thinking.wait()
        second = await ada.matches.create("farkle", [account])
        await eventually(lambda: f"{second.id} waits until there is room" in caplog.text)


async def test_a_bot_that_raises_does_not_wait_for_an_idle_match(player):
    bot, ada = await player(), await player()
    for first_seat in (0, 1):
        await ada.matches.create("farkle", [await bot.me()], first_seat=first_seat)
    with pytest.raises(ZeroDivisionError):
        await Runner(bot, lambda state: 1 / 0, Plan(idle_seconds=0.05)).run()
    assert [state.status for state in await bot.matches.mine()] == ["playing"] * 2


async def test_one_bot_challenges_another_until_its_hook_declines(player):
    alpha, beta, asked, results = await player("Alpha"), await player("Beta"), [], []

    async def twice(invitation):
        asked.append(invitation.clock.turn_seconds)
        return len(asked) <= 2

    plan = Plan(games=["farkle"], options={"farkle": ONE_TURN}, against="beta", turn_seconds=90)
    async with running(Runner(beta, hasty, Plan(accept=twice))):
        with pytest.raises(Conflict, match="beta did not accept"):
            await Runner(alpha, hasty, plan, results.append).run()
    assert asked == [90] * 3
    assert [state.status for state in results] == ["finished"] * 2


async def test_a_stopped_bot_withdraws_its_one_open_challenge(player, caplog):
    caplog.set_level(logging.INFO, runner.log.name)
    alpha, _ = await player(), await player("Beta")
    async with running(Runner(alpha, hasty, Plan(against="@Beta"))):
        await eventually(lambda: "Waiting for an answer" in caplog.text)
    assert [state.status for state in await alpha.matches.mine()] == ["abandoned"]
