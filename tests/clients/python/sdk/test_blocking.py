"""The SDK without `await`."""

import asyncio

import pytest

from dicehall_client import Action, BlockingClient, IllegalAction, Update
from tests.support.sdk import hasty


async def test_a_script_plays_follows_and_is_refused_without_awaiting(server):
    def script():
        with BlockingClient(server.url) as client:
            name = client.guest("Ada").account.name
            state = client.matches.create("poker_dice")
            with pytest.raises(IllegalAction):
                client.matches.act(state, Action.score("chance"))
            with client.follow(state.id, after=0) as feed:
                first = next(push for push in feed if isinstance(push, Update))

            def asks_the_client(state):
                return hasty(client.matches.get(state.id))

            last = client.play(state.id, asks_the_client)
            assert "create" in dir(client.matches)
            assert "seat 0" in client.matches.create.__doc__
        with pytest.raises(RuntimeError, match="closed"):
            client.me()
        return name, first.events[0].type, last.status

    assert await asyncio.to_thread(script) == ("Ada", "created", "finished")


async def test_notices_are_a_plain_iterator(server, player):
    ada, bob = await player(), await player()
    match = await bob.matches.create("farkle", [await ada.me()])

    def script():
        with BlockingClient(server.url, ada.token) as client:
            return next(client.notices())

    assert (await asyncio.to_thread(script)).match == match.id
