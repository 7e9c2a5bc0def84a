"""The SDK against the sparring server."""

import asyncio
import logging
from collections import defaultdict

from dicehall_client import Client, Update
from dicehall_client.models.actions import wire
from tests.support.sdk import SHORT_FARKLE, hasty

PAIRS = 5
MATCHES_EACH = 20
MOVES = {"rolled": "roll", "scored": "score", "banked": "bank"}


def chosen(seq, action):
    return seq, action["type"], action.get("hold"), action.get("category")


async def test_a_hundred_matches_finish_with_no_move_lost_or_doubled(serve_process, caplog):
    caplog.set_level(logging.DEBUG, "dicehall_client")
    server = await serve_process("--chaos", "--no-rate-limits")
    decided = defaultdict(list)

    def bot(state):
        decided[state.id].append(chosen(state.seq, wire(hasty(state))))
        return hasty(state)

    async def over_rest(client, match):
        state = await client.matches.get(match)
        while not state.over:
            state = (await client.matches.act(state, bot(state))).state

    async def heard(client, match):
        seqs = []
        async with client.follow(match, after=0) as feed:
            async for push in feed:
                if isinstance(push, Update):
                    seqs += [event.seq for event in push.events]
                    if push.state.over:
                        break
        return seqs

    async def one_match(ada, bob, number):
        game, options = ("farkle", SHORT_FARKLE) if number % 4 else ("poker_dice", {})
        solo = number < 2
        match = (await ada.matches.create(game, [] if solo else ["open"], options=options)).id
        if solo:
            players = [over_rest(ada, match)]
        else:
            await bob.matches.join(match)
            players = [ada.play(match, bot), bob.play(match, bot)]
        seqs, *_ = await asyncio.gather(heard(bob, match), *players)

        log = (await ada.matches.record(match))["events"]
        made = [
            chosen(e["seq"] - 1, {**e, "type": MOVES[e["type"]]}) for e in log if e["type"] in MOVES
        ]
        assert made == decided[match]
        assert seqs == [event["seq"] for event in log]
        assert log[-1]["result"]["reason"] == "completed"

    async def one_pair():
        async with Client(server.url) as ada, Client(server.url) as bob:
            await asyncio.gather(ada.guest(), bob.guest())
            await asyncio.gather(*(one_match(ada, bob, number) for number in range(MATCHES_EACH)))
            assert len(await ada.matches.mine()) == MATCHES_EACH

    await asyncio.gather(*(one_pair() for _ in range(PAIRS)))
    assert len(decided) == 100
    retries = [record for record in caplog.records if record.name == "dicehall_client"]
    assert len(retries) > 20, "The server must really have misbehaved."
    print(f"{sum(map(len, decided.values()))} moves, {len(retries)} retries")
