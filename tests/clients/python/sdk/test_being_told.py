"""Notices, webhooks and results through the SDK."""

import asyncio
from contextlib import aclosing

from dicehall_client import Client, ResultListed, YourTurn
from tests.support.wire import RESIGN, start_match


async def test_a_notice_whose_push_is_lost_is_not_skipped(server, monkeypatch):
    ada = await server.guest()

    async def send(kind):
        await server.db.write(lambda conn: server.hall.notices.send(conn, [ada.id], kind))

    await send("invited")
    async with Client(server.url, ada.token) as client, aclosing(client.notices()) as notices:
        assert (await anext(notices)).kind == "invited"
        with monkeypatch.context() as lossy:
            lossy.setattr(server.hall.core.topics, "publish", lambda *_: None)
            await send("match_ready")
        await send("match_ended")
        assert [(await anext(notices)).kind for _ in range(2)] == ["match_ready", "match_ended"]
        await server.restart()
        await send("queue_dropped")
        assert (await asyncio.wait_for(anext(notices), 60)).kind == "queue_dropped"


async def first(feed, kind):
    return await anext(push async for push in feed if isinstance(push, kind))


async def test_turns_results_the_inbox_and_webhooks_are_read(server):
    ada, bo = await server.guest("Ada"), await server.guest("Bo")
    async with Client(server.url, ada.token) as client:
        async with client.live.turns() as turns, client.results.watch() as results:
            match = await start_match([ada, bo], visibility="public")
            assert (await first(turns, YourTurn)).match == match
            await bo.act(match, RESIGN)
            assert [(await first(results, ResultListed)).result] == await client.results.recent()

        (latest,) = await client.inbox.read(limit=1)
        assert (latest.kind, latest.outcome, latest.is_read) == ("match_ended", "win", False)
        await client.inbox.mark_read([latest.notice_id])
        assert (await client.inbox.read())[0].is_read

        made = await client.webhooks.create("https://bot.example/hook", format="text")
        assert made.secret.startswith("whsec_")
        assert [each.id for each in await client.webhooks.all()] == [made.id]
        await client.webhooks.delete(made.id)
        assert await client.webhooks.all() == []
