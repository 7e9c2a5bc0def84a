"""A bare client of the wire protocol, which retries nothing and hides nothing."""

import asyncio
import inspect
import json
from itertools import count

import httpx
from websockets.asyncio.client import connect

from tests.support.plain_http import PlainHttp

PATIENCE = 60
PASSWORD = "six dice, no luck"
OPEN = {"kind": "open"}
ROLL = {"type": "roll"}
RESIGN = {"type": "resign"}

WITNESSES = []
"""Each is called with every REST response, and with every pushed message as a dict."""


async def eventually(check, seconds=PATIENCE):
    """The first true result of `check`, which may be async."""
    async with asyncio.timeout(seconds):
        while True:
            result = check()
            if result := (await result if inspect.isawaitable(result) else result):
                return result
            await asyncio.sleep(0.02)


def refusal(response):
    assert response.headers["content-type"] == "application/problem+json", response.text
    assert response.json()["detail"]
    return response.status_code, response.json()["code"]


def quick_move(state):
    """A legal action that ends the turn as soon as it can, for the most points."""
    ending = [entry for entry in state["legal"] if entry["action"]["type"] != "roll"]
    return max(ending or state["legal"], key=lambda entry: entry.get("points", 0))["action"]


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.inbox = []
        self._ids = count(1)

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def next(self, type=None, **fields):
        """The first message not yet taken that has this type and these fields."""
        wanted = {**({"type": type} if type else {}), **fields}
        checked = 0
        async with asyncio.timeout(PATIENCE):
            while True:
                for index in range(checked, len(self.inbox)):
                    if all(self.inbox[index].get(key) == value for key, value in wanted.items()):
                        return self.inbox.pop(index)
                checked = len(self.inbox)
                self.inbox.append(json.loads(await self.connection.recv()))
                for witness in WITNESSES:
                    witness(self.inbox[-1])

    async def ask(self, type, **fields):
        """Send a message with an id, and give its answer."""
        message_id = next(self._ids)
        await self.send(type=type, id=message_id, **fields)
        return await self.next(id=message_id)

    async def subscribe(self, match, **fields):
        """Subscribe, and give the first update."""
        answer = await self.ask("subscribe", match=match, **fields)
        assert answer["type"] == "ok", answer
        return await self.next("update", match=match)

    async def events_until(self, match, seq):
        """The events pushed for a match, up to the update that reaches this `seq`."""
        events = []
        while not events or events[-1]["seq"] < seq:
            events += (await self.next("update", match=match))["events"]
        return events

    async def close_code(self):
        async with asyncio.timeout(PATIENCE):
            draining = asyncio.ensure_future(self._drain())
            await self.connection.wait_closed()
            await asyncio.gather(draining, return_exceptions=True)
        return self.connection.close_code

    async def _drain(self):
        async for message in self.connection:
            self.inbox.append(json.loads(message))

    async def close(self):
        await self.connection.close()


class Player:
    """Calls as one token, or as nobody. `get`, `post` and the like insist on success."""

    def __init__(self, site, token=None, account=None):
        self.site = site
        self.token = token
        self.account = account
        self.id = account and account["id"]

    def on(self, site):
        """The same player, calling another node."""
        return Player(site, self.token, self.account)

    async def request(self, method, path, body=None, *, headers=None, **options):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        response = await self.site.http.request(
            method, path, json=body, headers={**bearer, **(headers or {})}, **options
        )
        for witness in WITNESSES:
            witness(response)
        return response

    async def call(self, method, path, body=None, **options):
        response = await self.request(method, path, body, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    async def refused(self, method, path, body=None, **options):
        """The status and code of a call that must fail."""
        return refusal(await self.request(method, path, body, **options))

    async def get(self, path, **query):
        return await self.call("GET", path, params=query or None)

    async def post(self, path, body=None, **options):
        return await self.call("POST", path, {} if body is None else body, **options)

    async def put(self, path, body=None):
        return await self.call("PUT", path, body)

    async def patch(self, path, body):
        return await self.call("PATCH", path, body)

    async def delete(self, path):
        return await self.call("DELETE", path)

    async def create(self, game="poker_dice", opponents=(), **fields):
        return await self.post("/v1/matches", {"game": game, "opponents": opponents, **fields})

    async def join(self, match):
        return await self.post(f"/v1/matches/{match}/join")

    async def state(self, match):
        return await self.get(f"/v1/matches/{match}")

    async def events(self, match):
        return (await self.get(f"/v1/matches/{match}/record"))["events"]

    async def act(self, match, action, seq=None):
        return await self.post(f"/v1/matches/{match}/actions", {"action": action, "seq": seq})

    async def act_refused(self, match, action, seq=None):
        body = {"action": action, "seq": seq}
        return await self.refused("POST", f"/v1/matches/{match}/actions", body)

    async def with_scopes(self, *scopes):
        """The same account, through a new API token."""
        issued = await self.post("/v1/me/tokens", {"name": "test", "scopes": scopes})
        return Player(self.site, issued["token"], self.account)

    async def socket(self, **options):
        """A socket that has said hello."""
        socket = await self.site.connect(**options)
        welcome = await socket.ask("hello", token=self.token)
        assert welcome["type"] == "welcome", welcome
        return socket


class Site:
    """A server, as seen from outside."""

    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.socket_url = f"ws://127.0.0.1:{port}/v1/ws"
        self.http = httpx.AsyncClient(
            base_url=self.url, transport=PlainHttp(port), trust_env=False, timeout=PATIENCE
        )
        self.nobody = Player(self)
        self._connections = []

    async def guest(self, name=None):
        return await self._enter("/v1/guests", {"name": name} if name else {})

    async def register(self, name, password=PASSWORD):
        return await self._enter("/v1/accounts", {"name": name, "password": password})

    async def log_in(self, name, password=PASSWORD):
        return await self._enter("/v1/logins", {"name": name, "password": password})

    async def _enter(self, path, body):
        login = await self.nobody.post(path, body)
        return Player(self, login["token"], login["account"])

    async def connect(self, **options):
        """A socket that has said nothing yet."""
        options = {"proxy": None, "max_queue": None, "ping_interval": None, **options}
        self._connections.append(await connect(self.socket_url, open_timeout=PATIENCE, **options))
        return Socket(self._connections[-1])

    async def table(self, game="poker_dice", seats=2, **fields):
        """A started match between new guests, in which seat 0 begins: its id, then the players."""
        players = [await self.guest() for _ in range(seats)]
        return await start_match(players, game, **fields), *players

    async def hang_up(self):
        for connection in self._connections:
            connection.transport.abort()
            await connection.wait_closed()
        await self.http.aclose()


async def start_match(players, game="poker_dice", **fields):
    fields = {"first_seat": 0, **fields}
    match = (await players[0].create(game, [OPEN] * (len(players) - 1), **fields))["id"]
    for player in players[1:]:
        await player.join(match)
    return match


async def play_out(match, *players, choose=quick_move):
    """Play these players' seats until the match ends, and give its last state."""
    by_id = {player.id: player for player in players}
    state = await players[0].state(match)
    while state["status"] == "playing":
        if mover := by_id.get(state["seats"][state["turn"]].get("account_id")):
            state = (await mover.act(match, choose(state), state["seq"]))["state"]
        else:
            await asyncio.sleep(0.01)
            state = await players[0].state(match)
    return state
