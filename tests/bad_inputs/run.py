"""Plays the script against a server again and again, with bad inputs before its steps.

Each pass makes everything anew, so whatever a bad input has used up or deleted is soon back.
"""

import asyncio
import math
import random
from collections import defaultdict
from dataclasses import replace

import orjson
from sqlalchemy import update

from dicehall.games import GAMES
from dicehall.storage.tables.accounts import accounts
from tests.bad_inputs.mutation import fields_of
from tests.bad_inputs.rest import Http, as_request, bad_request
from tests.bad_inputs.script import MOVES, Step, ends_by_play, targets
from tests.bad_inputs.sockets import Socket, as_frame, bad_frame
from tests.bad_inputs.things import Things
from tests.support.wire import OPEN, quick_move

_BURST = 200
_COSTLY = ("export_me", "get_analysis", "list_my_tournaments", "list_tournaments", "socket chat")
_STEPS_A_TARGET = 4
_GROUPS = 3
"""Bad inputs that succeed lead the script astray, so a pass aims at only one group of targets."""


class Run:
    """`db` is the server's database, in which moderators are appointed.

    `at_once` requests are sent together, which is quicker but leaves their order to chance.
    """

    def __init__(self, site, db, script, findings, seed, at_once=1):
        self._site, self._db, self._script, self._findings = site, db, script, findings
        self._database = "PostgreSQL" if db.shared else "SQLite"
        self._seed, self._at_once = seed, at_once
        self._lot = random.Random(seed)
        self._things = Things(script, self._lot)
        self._http = Http(site.port)
        self._sockets = {}
        self._players = {}
        self._started = []
        self._table = None

    async def send(self, amounts, passes):
        """Send at least this many bad inputs over each transport."""
        try:
            for number, plan in enumerate(self._plans(amounts, passes)):
                self._things.begin_pass(number)
                for index, step in enumerate(self._script):
                    self._lot.seed(f"{self._seed} {number} {index}")
                    await self._take(step, plan[index])
                await self._end_pass()
        finally:
            self._http.close()
            await self._close_sockets()

    def _plans(self, amounts, passes):
        """For each pass, how many bad inputs go before each step."""
        lot, groups = self._lot, min(passes, _GROUPS)
        places, weights = defaultdict(list), defaultdict(dict)
        for index, step in enumerate(self._script):
            places[step.target.name].append(index)
        for name in lot.sample(list(places), len(places)):
            weights[targets()[name].transport][name] = _weight(targets()[name])
        plans = [defaultdict(int) for _ in range(passes)]
        for transport, amount in amounts.items():
            total = sum(weights[transport].values())
            for rank, (name, weight) in enumerate(weights[transport].items()):
                chosen = plans[rank % groups :: groups]
                for plan in chosen:
                    share = math.ceil(amount * weight / total / len(chosen))
                    for index in lot.choices(lot.choices(places[name], k=_STEPS_A_TARGET), k=share):
                        plan[index] += 1
        return plans

    async def _take(self, recorded, bad):
        step, target, accepted = self._things.current(recorded), recorded.target, None
        while bad:
            size = min(bad, _BURST if target.transport == "socket" else self._at_once)
            base = await self._starting_point(step)
            if target.transport == "socket":
                await self._send_bad_frames(base, size)
            else:
                accepted = await self._send_bad_requests(base, size) or accepted
            bad -= size
        if target.transport == "socket":
            await self._send_frames(target, await self._socket(step.token), [as_frame(step.body)])
            return
        # Now and then the script goes on with the odd thing that a bad input has made.
        if accepted and step.token and self._lot.random() < 0.3:
            self._things.learn(recorded, accepted)
        answer = await (self._play_out(step) if ends_by_play(recorded) else self._call(step))
        self._things.learn(recorded, answer or accepted)
        if recorded.appoints:
            theirs = update(accounts).where(
                accounts.c.id == self._things.renamed(recorded.appoints)
            )
            await self._db.write(lambda conn: conn.execute(theirs.values(moderator=True)).close())

    async def _starting_point(self, step):
        if step.target.name in MOVES:
            return await self._at_spare_table(step)
        if step.target.name == "register":  # or the script's name might get another password
            return replace(step, body=step.body | {"name": f"Ann {self._lot.getrandbits(40)}"})
        return step

    async def _send_bad_requests(self, step, count):
        """Gives the last answer that was a success."""
        requests = [bad_request(self._lot, step, self._things) for _ in range(count)]
        outcomes = await asyncio.gather(*(self._exchange(step, each) for each in requests))
        accepted = None
        for request, (status, answer) in zip(requests, outcomes, strict=True):
            self._findings.count(step.target, self._database, status)
            if answer and request.path == step.path.encode():
                accepted = answer
            if answer and step.target.name == "add_bots":
                await self._cancel(request)
        return accepted

    async def _call(self, step):
        return (await self._exchange(step, as_request(step)))[1]

    async def _exchange(self, step, request):
        """The status, and the JSON of a success."""
        answer = await self._http.send(request)
        self._findings.judge_answer(step.target, request, answer)
        if answer is None:
            return "none", None
        if answer.status >= 300 or answer.headers.get(b"content-type") != b"application/json":
            return answer.status, None
        data = orjson.loads(answer.body)
        if data.get("next") is not None:
            self._things.note_cursor(step.target, data["next"])
        if "token" in data and "account" in data:
            self._players[data["account"]["id"]] = data["token"]
        if step.target.name == "start_tournament":
            self._started.append(request)
        return answer.status, data

    async def _send_bad_frames(self, step, count):
        lot, target, together = self._lot, step.target, []
        token = step.token if lot.random() < 0.95 else lot.choice(self._things.tokens)
        for frame in [bad_frame(lot, step, self._things) for _ in range(count)]:
            first = lot.random() < (0.05 if step.body["type"] == "hello" else 0.001)
            if first or frame.closes_with:
                socket = await (
                    Socket.open(self._site.socket_url) if first else self._socket(token)
                )
                self._count(target, 1, await self._send_frames(target, socket, [frame]))
                socket.usable = False
                await socket.close()
            else:
                together.append(frame)
        outcome = await self._send_frames(target, await self._socket(token), together)
        self._count(target, len(together), outcome)

    async def _send_frames(self, target, socket, frames):
        outcome = await socket.send(frames)
        self._findings.judge_messages(target, frames, outcome)
        return outcome

    def _count(self, target, sent, outcome):
        replies = outcome.replies[:sent]
        for reply in replies:
            self._findings.count(target, self._database, reply.get("status", "ok"))
        rest = f"closed {outcome.close_code}" if outcome.close_code else "ok"
        self._findings.count(target, self._database, rest, sent - len(replies))

    async def _socket(self, token):
        """One that has said hello: with this token, or without if that has ended."""
        if token in self._sockets and self._sockets[token].usable:
            return self._sockets[token]
        if token in self._sockets:
            await self._sockets[token].close()
        socket = self._sockets[token] = await Socket.open(self._site.socket_url)
        hello = as_frame({"type": "hello", "token": token})
        await self._send_frames(targets()["socket hello"], socket, [hello])
        return socket if socket.usable or token is None else await self._socket(None)

    async def _ask(self, name, token, path, body=None):
        return await self._call(Step(targets()[name], token, path, body=body))

    async def _at_spare_table(self, step):
        """The step as a move that is legal now, in a match that the script does not need."""
        state = self._table and await self._ask("get_match", None, f"/v1/matches/{self._table}")
        if not state or state["status"] != "playing":
            host, guest = [await self._ask("create_guest", None, "/v1/guests") for _ in range(2)]
            setup = {"game": self._lot.choice(list(GAMES)), "opponents": [OPEN]}
            self._table = (await self._ask("create_match", host["token"], "/v1/matches", setup))[
                "id"
            ]
            state = await self._ask("join_match", guest["token"], f"/v1/matches/{self._table}/join")
        move = {"action": self._lot.choice(state["legal"])["action"], "seq": state["seq"]}
        if self._lot.random() < 0.5:
            del move["seq"]
        if step.target.transport == "socket":
            move |= {"type": "act", "match": self._table}
        path = step.path and f"/v1/matches/{self._table}/actions"
        return replace(step, token=self._mover(state), path=path, body=move)

    def _mover(self, state):
        return self._players.get(state["seats"][state["turn"]].get("account_id"))

    async def _play_out(self, step):
        """The dice are not those that were recorded, so the moves are chosen anew."""
        state = await self._ask("get_match", step.token, step.path.removesuffix("/actions"))
        while state and state["status"] == "playing":
            moved = await self._ask(
                "act", self._mover(state), step.path, {"action": quick_move(state)}
            )
            state = moved and moved["state"]

    async def _end_pass(self):
        while self._started:
            await self._cancel(self._started.pop())
        await self._close_sockets()

    async def _cancel(self, request):
        """The tournament that a request was about, where computer players might play for hours."""
        path = b"/".join([*request.path.split(b"/")[:4], b"cancel"])
        token = dict(reversed(request.headers))[b"Authorization"].split()[-1]
        await self._ask("cancel_tournament", token.decode(), path.decode())

    async def _close_sockets(self):
        while self._sockets:
            await self._sockets.popitem()[1].close()


def _weight(target):
    """The more that a target takes, the more inputs it gets."""
    fields = len(fields_of(target.body)) + len(target.query) + 4 * (target.name == "act")
    gaps = (target.path or "").count("{")
    weight = 0.3 + min(fields, 10) + 0.5 * gaps + 1.5 * bool(target.body)
    if target.transport == "socket":  # the few messages have few fields, so they share alike
        weight = 1
    return weight / 4 if target.name in _COSTLY else weight
