"""The socket: following, resuming and playing."""

import asyncio

import pytest

import dicehall_client as sdk
from dicehall_client import Action, Client, Connection, Notice, Update
from tests.support.sdk import SHORT_FARKLE, hasty, next_push
from tests.support.wire import PASSWORD, eventually


async def all_events(feed):
    events = []
    while True:
        update = await next_push(feed, Update)
        events += update.events
        if update.state.over:
            return events


async def test_a_feed_resumes_with_what_it_missed(player, relay):
    ada, watcher = await player(), await player(via=relay)
    state = await ada.matches.create("poker_dice")
    async with watcher.follow(state.id, after=0) as feed:
        seen = (await next_push(feed, Update)).events
        relay.refusing = True
        relay.cut()
        await next_push(feed, Connection, lambda push: not push.up)
        await ada.play(state.id, hasty)
        relay.refusing = False
        assert seen + await all_events(feed) == await ada.matches.events(state.id)


async def test_two_feeds_of_one_match_each_get_their_events_once(player):
    ada = await player()
    state = await ada.matches.create("poker_dice")
    state = (await ada.matches.act(state, Action.roll())).state
    async with ada.follow(state.id) as late, ada.follow(state.id, after=0) as whole:
        await ada.play(state.id, hasty)
        log = await ada.matches.events(state.id)
        assert await all_events(whole) == log
        assert await all_events(late) == log[state.seq :]


async def test_a_move_whose_socket_drops_before_the_answer_is_made_once(player, relay):
    ada = await player(via=relay)
    match = (await ada.matches.create("poker_dice")).id
    relay.losing, relay.answers_to_lose = b'"rolled"', 5
    assert (await ada.play(match, hasty)).status == "finished"
    assert relay.answers_to_lose == 0
    assert [event.type for event in await ada.matches.events(match)].count("rolled") == 13


async def test_play_outlasts_a_restart_of_the_server(server, player):
    ada = await player()
    match = (await ada.matches.create("poker_dice", ["roster"])).id
    asked = []

    async def bot(state):
        asked.append(state.seq)
        if len(asked) == 5:
            await server.restart()
        return hasty(state)

    assert (await ada.play(match, bot)).result.reason == "completed"
    assert len(asked) == len(set(asked)) == 26


async def test_play_goes_on_when_the_clock_takes_a_turn_first(server, player):
    ada = await player()
    match = (await ada.matches.create("poker_dice", turn_seconds=600)).id

    async def slow_once(state):
        if state.table.round == 2 and state.table.dice:
            await server.pass_time(601)
        return hasty(state)

    assert (await ada.play(match, slow_once)).result.reason == "completed"
    assert [event.type for event in await ada.matches.events(match)].count("timed_out") == 1


async def test_each_seat_of_each_match_gets_a_salt_of_its_own(player):
    ada, bob = await player(), await player()
    salts = []
    for _ in range(2):
        match = (await ada.matches.create("farkle", ["open"], options=SHORT_FARKLE)).id
        await bob.matches.join(match)
        await asyncio.gather(ada.play(match, hasty), bob.play(match, hasty))
        sent = {event.seat: event.salt for event in await ada.matches.events(match) if event.salt}
        assert sent == {0: ada.matches.salt(match), 1: bob.matches.salt(match)}
        salts += sent.values()
    assert len(set(salts)) == 4


async def test_refusals_reach_whoever_follows_or_plays(server, player):
    ada, bob = await player(), await player()
    match = (await ada.matches.create("poker_dice")).id
    with pytest.raises(sdk.NotFound):
        await ada.play("no-such-match", hasty)
    with pytest.raises(sdk.Forbidden, match="no seat"):
        await bob.play(match, hasty)
    with pytest.raises(sdk.StaleSeq):
        await ada.follow(match, after=99).__aenter__()
    with pytest.raises(sdk.IllegalAction):
        await ada.play(match, lambda state: Action.score("chance"))
    with pytest.raises(TypeError, match="not None"):
        await ada.play(match, lambda state: None)
    with pytest.raises(RuntimeError, match="async with"):
        await anext(ada.follow(match))
    async with Client(server.url, "wrong") as stranger:
        with pytest.raises(sdk.Unauthenticated):
            await stranger.follow(match).__aenter__()


async def test_revoking_a_token_ends_its_feeds(server, player):
    ada = await player()
    token = await ada.account.create_token("bot")
    async with Client(server.url, token.token) as bot, bot.live.notices() as feed:
        await ada.account.revoke_token(token.id)
        with pytest.raises(sdk.Unauthenticated):
            await next_push(feed, Notice)


async def test_feeds_outlast_a_change_of_login(player):
    ada = await player()
    state = await ada.matches.create("poker_dice", visibility="private")
    async with ada.follow(state.id) as feed:
        await ada.register("Ada", PASSWORD)
        await ada.matches.act_live(state, Action.roll())
        assert (await next_push(feed, Update, lambda push: push.events)).events[0].type == "rolled"


async def test_leaving_a_feed_leaves_the_table(player):
    ada, watcher = await player(), await player()
    match = (await ada.matches.create("farkle")).id

    async def spectators_are(count):
        return (await ada.matches.presence(match)).spectators == count

    async with watcher.follow(match):
        await eventually(lambda: spectators_are(1))
    await eventually(lambda: spectators_are(0))


async def test_notices_come_once_whether_stored_live_or_missed(player, relay):
    ada, bob = await player(via=relay), await player()
    account = await ada.me()

    async def invite():
        return (await bob.matches.create("farkle", [account])).id

    stored = await invite()
    notices = ada.notices()
    assert (await anext(notices)).match == stored
    live = await invite()
    assert (await anext(notices)).match == live
    relay.refusing = True
    relay.cut()
    missed = await invite()
    relay.refusing = False
    assert (await anext(notices)).match == missed
    latest = await invite()
    assert (await anext(notices)).match == latest
    await notices.aclose()
