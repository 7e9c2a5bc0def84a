"""REST calls over a bad network."""

import re

import pytest

import dicehall_client as sdk
from dicehall_client import Action, Client
from tests.support.services import free_port
from tests.support.wire import PASSWORD


async def test_a_roll_whose_answer_is_lost_is_made_once(player, relay):
    ada = await player(via=relay)
    state = await ada.matches.create("poker_dice")
    relay.answers_to_lose = 2
    acted = await ada.matches.act(state, Action.roll())
    assert relay.answers_to_lose == 0
    rolls = [event for event in await ada.matches.events(state.id) if event.type == "rolled"]
    assert rolls == acted.events
    assert acted.state.table.rolls_left == 2


async def test_a_match_whose_answer_is_lost_is_created_once(player, relay):
    ada = await player(via=relay)
    relay.answers_to_lose = 2
    first = await ada.matches.create("farkle")
    second = await ada.matches.create("farkle")
    assert {state.id for state in await ada.matches.mine()} == {first.id, second.id}
    assert first.id != second.id


@pytest.mark.parametrize("was_guest", [False, True])
async def test_a_registration_whose_answer_is_lost_still_ends_logged_in(relay, was_guest):
    async with Client(relay.url) as client:
        await (client.guest() if was_guest else client.info())
        relay.answers_to_lose = 1
        await client.register("Ada", PASSWORD)
        me = await client.me()
    assert (me.name, me.guest) == ("Ada", False)


async def test_a_name_that_is_really_taken_is_refused(player):
    await player("Ada", registered=True)
    with pytest.raises(sdk.NameTaken):
        await player("ADA", registered=True)


async def test_calls_that_work_only_once_succeed_when_their_answer_is_lost(player, relay):
    ada, bob = await player(via=relay), await player()
    token = await ada.account.create_token("spare")
    invitation = await bob.matches.create("farkle", [await ada.me()])
    relay.answers_to_lose = 1
    await ada.account.revoke_token(token.id)
    assert await ada.account.tokens() == []
    with pytest.raises(sdk.NotFound):
        await ada.account.revoke_token(token.id)
    relay.answers_to_lose = 1
    assert (await ada.matches.decline(invitation.id)).status == "abandoned"
    relay.answers_to_lose = 1
    await ada.log_out()
    assert ada.token is None


async def test_retry_after_is_waited_for_and_the_key_is_kept(player, relay):
    ada = await player(via=relay)
    relay.requests.clear()
    relay.answer(429, {"code": "rate_limited", "detail": "Slow down."}, Retry_After=1)
    relay.answer(502, "<html>Bad gateway</html>")
    await ada.matches.create("farkle")
    heads, times = zip(*relay.requests, strict=True)
    assert len(heads) == 3
    assert len({re.search(r"Idempotency-Key: (\S+)", head)[1] for head in heads}) == 1
    assert times[1] - times[0] >= 1


async def test_a_wait_beyond_the_patience_is_raised_at_once(player, relay):
    ada = await player(via=relay)
    relay.answer(503, {"code": "unavailable", "detail": "Back tomorrow."}, Retry_After=86400)
    with pytest.raises(sdk.Unavailable, match="Back tomorrow") as caught:
        await ada.me()
    assert caught.value.retry_after == 86400


async def test_a_long_wait_is_mentioned_once(player, relay, monkeypatch, caplog):
    monkeypatch.setattr("dicehall_client.retry._LONGEST_PAUSE", 0.1)
    ada = await player(via=relay)
    for _ in range(3):
        relay.answer(503, {"code": "unavailable", "detail": "The database is away."})
    await ada.me()
    assert caplog.messages.count("Still trying: The database is away.") == 1


async def test_a_lasting_500_is_given_up_on_after_five_tries(player, relay):
    ada = await player(via=relay)
    for _ in range(6):
        relay.answer(500, {"code": "internal", "detail": "Broken."})
    with pytest.raises(sdk.Internal):
        await ada.me()
    assert len(relay.canned) == 1


async def test_a_server_that_stays_away_is_unreachable(player, relay):
    ada = await player(via=relay, patience=0.3)
    relay.refusing = True
    relay.cut()
    with pytest.raises(sdk.Unreachable):
        await ada.me()
    with pytest.raises(sdk.Unreachable):
        await ada.follow("any").__aenter__()


async def test_a_wrong_address_fails_without_waiting():
    async with Client(f"127.0.0.1:{free_port()}", patience=float("inf")) as client:
        with pytest.raises(sdk.Unreachable, match=client.server):
            await client.info()
        with pytest.raises(sdk.Unreachable):
            await client.lobby.watch().__aenter__()


@pytest.mark.parametrize(
    ("status", "body", "headers"),
    [
        (200, "<html>A router's login page</html>", {}),
        (200, {"version": 7}, {}),
        (200, [], {}),
        (301, "", {"Location": "/elsewhere"}),
    ],
)
async def test_something_other_than_dicehall_is_a_bad_answer(relay, status, body, headers):
    relay.answer(status, body, **headers)
    async with Client(relay.url) as client:
        with pytest.raises(sdk.BadAnswer):
            await client.info()


@pytest.mark.parametrize("match", ["..", "../me", "a?b", "a#b", "é"])
async def test_an_id_cannot_name_another_route(player, match):
    with pytest.raises(sdk.NotFound):
        await (await player()).matches.get(match)


@pytest.mark.parametrize("token", ["", "two\nlines", "é", "wrong"])
async def test_a_bad_token_is_unauthenticated_and_is_not_quoted(server, token):
    async with Client(server.url, token) as client:
        with pytest.raises(sdk.Unauthenticated) as caught:
            await client.me()
    assert not token or token not in str(caught.value)
