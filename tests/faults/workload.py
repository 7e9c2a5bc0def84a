"""Matches of every kind, a queue, tournaments and deals, played until told to stop."""

import asyncio
from contextlib import asynccontextmanager, contextmanager, suppress
from itertools import cycle, islice
from random import Random

from dicehall_client import Conflict, Forbidden, NotFound
from dicehall_client.calls import already_done
from tests.faults.history import Deal, History, Post
from tests.faults.players import Player, Witness
from tests.support.receivers import Receiver

SHORT_FARKLE = {"target": 1000, "entry": 0}
MOST_WEBHOOKS = 25
"""As many as one account may make."""


class Workload:
    def __init__(self, url, seed, *, tables):
        self.history = History()
        self._chance = Random(seed)
        self._tables = tables
        self._stopping = False
        self._brisk = asyncio.Event()
        self.players = [
            Player(f"Player {n}", url, self.history, self._chance, self._brisk) for n in range(6)
        ]
        self._spectator = Witness("Spectator", url, self.history)

    async def __aenter__(self):
        await asyncio.gather(*(player.register() for player in self.players))
        self._receiver = await Receiver().start()
        self._listening = asyncio.create_task(self._note_posts())
        for player in self.players[-2:]:
            await self._add_webhook(player, player.id, "me")
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(each.client.close() for each in [*self.players, self._spectator]))
        self._listening.cancel()
        await self._receiver.close()

    async def _add_webhook(self, player, owner, of):
        await player.client.webhooks.create(f"{self._receiver.url}/{owner}", of=of)
        self.history.with_webhooks.add(owner)

    async def _note_posts(self):
        while True:
            posted = await self._receiver.posted.get()
            owner = posted.path.rpartition("/")[2]
            self.history.posts.append(Post(owner, posted.headers["webhook-id"], posted.json))

    @contextmanager
    def briskly(self):
        """At other times the players take seconds to move, which spares the processor."""
        self._brisk.set()
        yield
        self._brisk.clear()

    @asynccontextmanager
    async def running(self, seconds_to_finish=400):
        """Play while the block runs. Then every match must come to its end."""
        async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as group:
            kinds = [self._duel, self._crowd, self._timed, self._computer, self._duel, self._roster]
            for table in range(self._tables):
                group.create_task(self._repeat(*islice(cycle(kinds), table, table + len(kinds))))
            group.create_task(self._repeat(self._queued))
            group.create_task(self._repeat(self._deal))
            for event in (self._swiss, self._stages, self._arena):
                group.create_task(self._repeat(event))
            yield
            self._stopping = True
            self._brisk.set()
            deadline.reschedule(asyncio.get_running_loop().time() + seconds_to_finish)

    async def _repeat(self, *kinds):
        for kind in cycle(kinds):
            await kind()
            if self._stopping:
                return

    async def _duel(self):
        await self._match(2, "farkle", ["open"], options=SHORT_FARKLE, rated=True)

    async def _crowd(self):
        await self._match(3, "poker_dice", ["open", "open"], rated=True, habits={"resigns": 0.12})

    async def _timed(self):
        fields = {"options": SHORT_FARKLE, "turn_seconds": 1, "rated": True}
        await self._match(2, "farkle", ["open"], **fields, habits={"dawdles": 0.1})

    async def _computer(self):
        await self._match(1, "farkle", ["casual", "casual"], options=SHORT_FARKLE)

    async def _roster(self):
        await self._match(1, "poker_dice", ["roster"])

    async def _match(self, people, game, opponents, habits=None, **fields):
        host, *guests = seated = self._chance.sample(self.players, people)
        match = (await host.client.matches.create(game, opponents, **fields)).id
        await asyncio.gather(*(guest.client.matches.join(match) for guest in guests))
        await self._play(match, seated, **habits or {})

    async def _play(self, match, players, **habits):
        playing = [player.play(match, **habits) for player in players]
        await asyncio.gather(self._spectator.watch(match), *playing)

    async def _queued(self):
        pair = self._chance.sample(self.players, 2)
        finding = (player.client.queue.find("farkle", options=SHORT_FARKLE) for player in pair)
        first, second = await asyncio.gather(*finding)
        assert first == second, "two players in the queue were told of different matches"
        await self._play(first, pair)

    async def _deal(self):
        """Two play it out and look for its secret. It is closed while a third is playing."""
        host, other, late = self._chance.sample(self.players, 3)
        made = await host.client.deals.create("farkle", options={"turns": 3, "entry": 0})
        told = self.history.deals[made.id] = Deal(made.commitment)

        async def start(player):
            two_tabs = await asyncio.gather(*(player.client.deals.attempt(made.id) for _ in "12"))
            told.attempts[player.id] = {state.id for state in two_tabs}
            return two_tabs[0].id

        async def play_and_pry(player):
            await player.play(match := await start(player))
            calls = player.client.matches
            shown = calls.get(match), calls.record(match), player.client.deals.get(made.id)
            told.shown_while_open.extend(map(str, await asyncio.gather(*shown)))
            with suppress(Forbidden, NotFound):
                await late.client.matches.get(match)
                told.opened_by_others.append(match)

        await asyncio.gather(play_and_pry(host), play_and_pry(other))
        await asyncio.gather(late.play(await start(late)), host.client.deals.close_now(made.id))

    async def _swiss(self):
        tiebreaks = ["buchholz", "dice_points"]
        await self._tournament(6, "swiss", webhook=True, rounds=3, tiebreaks=tiebreaks)

    async def _stages(self):
        await self._tournament(
            4, "swiss", rounds=1, then=[{"take": 4, "format": "single_elimination"}]
        )

    async def _arena(self):
        await self._tournament(2, "arena", duration_seconds=3)

    async def _tournament(self, people, format, webhook=False, **settings):
        calls, players = self.players[0].client.tournaments, self.players[:people]
        created = await calls.create(
            "Storm Open", "farkle", format, options=SHORT_FARKLE, clock=None, **settings
        )
        self.history.tournaments.append(tournament := created.id)
        if webhook and len(self.history.with_webhooks) < MOST_WEBHOOKS:
            await self._add_webhook(players[0], tournament, f"tournament:{tournament}")
        await asyncio.gather(*(each.client.tournaments.enter(tournament) for each in players))
        await calls.add_bots(tournament, "casual", 2)
        with already_done(Conflict):  # a short arena can be over before its start is answered
            await calls.start(tournament)
        await asyncio.gather(*(self._compete(player, tournament) for player in players))

    async def _compete(self, player, tournament):
        calls = player.client.tournaments
        async with calls.watch(tournament) as changes:
            while (state := await calls.get(tournament)).status == "running":
                if state.awaiting_cut and player is self.players[0]:  # a tie on the line
                    await calls.advance(tournament, state.round)
                match = (await calls.my_part(tournament)).match
                if match is not None and match not in self.history.seated[player.id]:
                    await player.play(match)
                    continue
                with suppress(TimeoutError):  # a change is only a hint, and may be lost
                    await asyncio.wait_for(anext(changes), 2)
                while changes.backlog:
                    await anext(changes)
