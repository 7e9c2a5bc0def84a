"""Matches of every kind, a queue and tournaments, played until told to stop."""

import asyncio
from contextlib import asynccontextmanager, suppress
from itertools import cycle, islice
from random import Random

from tests.faults.history import History
from tests.faults.players import Player, Witness

SHORT_FARKLE = {"target": 1000, "entry": 0}


class Workload:
    def __init__(self, url, seed, *, tables):
        self.history = History()
        self._chance = Random(seed)
        self._tables = tables
        self._stopping = False
        self.players = [Player(f"Player {n}", url, self.history, self._chance) for n in range(6)]
        self._spectator = Witness("Spectator", url, self.history)

    async def __aenter__(self):
        await asyncio.gather(*(player.register() for player in self.players))
        return self

    async def __aexit__(self, *_):
        await asyncio.gather(*(each.client.close() for each in [*self.players, self._spectator]))

    @asynccontextmanager
    async def running(self, seconds_to_finish=180):
        """Play while the block runs. Then every match must come to its end."""
        async with asyncio.timeout(None) as deadline, asyncio.TaskGroup() as group:
            kinds = [self._duel, self._crowd, self._timed, self._computer, self._duel, self._roster]
            for table in range(self._tables):
                group.create_task(self._repeat(*islice(cycle(kinds), table, table + len(kinds))))
            group.create_task(self._repeat(self._queued))
            for event in (self._swiss, self._stages, self._arena):
                group.create_task(self._repeat(event))
            yield
            self._stopping = True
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

    async def _swiss(self):
        await self._tournament(6, "swiss", rounds=3, tiebreaks=["buchholz", "dice_points"])

    async def _stages(self):
        await self._tournament(
            4, "swiss", rounds=1, then=[{"take": 4, "format": "single_elimination"}]
        )

    async def _arena(self):
        await self._tournament(2, "arena", duration_seconds=3)

    async def _tournament(self, people, format, **settings):
        calls, players = self.players[0].client.tournaments, self.players[:people]
        created = await calls.create(
            "Storm Open", "farkle", format, options=SHORT_FARKLE, clock=None, **settings
        )
        self.history.tournaments.append(tournament := created.id)
        await asyncio.gather(*(each.client.tournaments.enter(tournament) for each in players))
        await calls.add_bots(tournament, "casual", 2)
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
