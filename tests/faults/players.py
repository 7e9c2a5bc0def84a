"""SDK clients that write down everything that they are told."""

import asyncio
import json
import time
from contextlib import suppress

from dicehall_client import Action, Client, MatchOver, StaleSeq, Update
from dicehall_client.models.actions import wire
from tests.faults import history
from tests.support.wire import PASSWORD

PATIENCE = 120
KEEPS_TRYING = 900
"""Faults come so close together that each try of one call may meet another."""


class Witness:
    """Records its socket's raw traffic, since the SDK's feeds would mend gaps and hide repeats."""

    def __init__(self, name, url, log):
        self.name = name
        self.client = Client(url, patience=KEEPS_TRYING, timeout=15)
        self.log = log
        self._on_this_link = {}
        live = self.client.live
        self._connected, live.connected = live.connected, self._link_opened
        self._received, live.received = live.received, self._pushed

    def _link_opened(self):
        self._on_this_link = {}
        link = self.client.live.socket._link
        send = link.send

        async def send_and_record(text):
            if (message := json.loads(text))["type"] == "subscribe":
                self._note(message["match"], history.Subscribe(message["after"]))
            await send(text)

        link.send = send_and_record
        self._connected()

    def _pushed(self, message):
        if message["type"] == "update":
            self._note(message["match"], history.Update(message["events"], message["state"]["seq"]))
            for event in message["events"]:
                if event["type"] == "timed_out" and not event.get("no_show"):
                    key = message["match"], event["seq"], event["seat"]
                    self.log.time_outs.setdefault(key, time.monotonic())
        self._received(message)

    def _note(self, match, item):
        if match not in self._on_this_link:
            self._on_this_link[match] = []
            self.log.traffic.setdefault((self.name, match), []).append(self._on_this_link[match])
        self._on_this_link[match].append(item)

    async def states(self, match):
        """The match's latest state after each update, until it is over."""
        async with self.client.follow(match, after=0) as feed:
            state = None
            while state is None or not state.over:
                if isinstance(push := await anext(feed), Update):
                    state = push.state
                if state is not None and not state.over and not feed.backlog:
                    yield state

    async def watch(self, match):
        async for _ in self.states(match):
            pass


class Player(Witness):
    def __init__(self, name, url, log, chance, brisk):
        """It moves at once while the event `brisk` is set, and otherwise now and then."""
        super().__init__(name, url, log)
        self._brisk = brisk
        self._chance = chance

    async def register(self):
        self.id = (await self.client.register(self.name, PASSWORD)).account.id
        self.log.seated[self.id] = set()

    async def play(self, match, *, resigns=0.0, dawdles=0.0):
        """Play to the end. Before each move it may resign, or think until its clock runs out."""
        self.log.seated[self.id].add(match)
        acted_on = 0
        async for state in self.states(match):
            self.log.commitments.setdefault(match, state.commitment)
            seat = state.seat_of(self.id)
            if state.turn != seat or state.seq <= acted_on:
                continue
            acted_on = state.seq
            if self._chance.random() < dawdles:
                await asyncio.sleep(state.clock.turn_seconds * self._chance.uniform(0.9, 1.1))
            elif not self._brisk.is_set():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._brisk.wait(), self._chance.uniform(0, 15))
            move = Action.resign() if self._chance.random() < resigns else self._choose(state)
            # Mostly over the socket; sometimes over REST; sometimes both at once, as two tabs.
            [doors] = self._chance.choices([["socket"], ["rest"], ["socket", "rest"]], [7, 2, 1])
            sent_at = time.monotonic()  # once, since the later door only repeats the move
            await asyncio.gather(*(self._act(door, state, seat, move, sent_at) for door in doors))

    def _choose(self, state):
        ending = state.choices("score") or state.choices("bank")
        if ending and self._chance.random() < 0.9:
            return ending[0]
        return (state.choices("roll") or ending)[0]

    async def _act(self, door, state, seat, move, sent_at):
        with suppress(StaleSeq, MatchOver):  # a time-out or a resignation came first
            if door == "socket":
                events = await self.client.matches.act_live(state, move)
            else:
                events = (await self.client.matches.act(state, move)).events
            answer = [event.model_dump(exclude_unset=True) for event in events]
            made = history.Move(state.id, seat, state.seq, wire(move), answer, sent_at)
            self.log.moves.append(made)
            if made.action["type"] == "roll" and state.deal is None:  # a deal ignores salts
                self.log.salts.setdefault(state.id, {})[seat] = self.client.matches.salt(state.id)
