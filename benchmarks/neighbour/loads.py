"""Each costly thing that a guest can ask for, at its largest.

A load makes what it needs, and gives the step that is then repeated.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

from websockets.frames import Frame, Opcode

from benchmarks.neighbour.client import Client, ask

MIB = 2**20
ENTRIES = 4096
BOTS = [{"kind": "bot", "level": "expert"}]

Step = Callable[[], Awaitable[object]]


class LongMatch(NamedTuple):
    token: str | None
    id: str


async def play_long_match(port: int, events: int) -> LongMatch:
    """Farkle without a bank, until it has this many events or the server ends it."""
    guest = await Client.guest(port)
    state = await guest.call("/v1/matches", {"game": "farkle", "opponents": []})
    socket = await guest.socket()
    act = partial(ask, socket, type="act", match=state["id"])
    await ask(socket, type="subscribe", match=state["id"])
    while state["status"] == "playing":
        action = state["legal"][0]["action"] if state["seq"] < events else {"type": "resign"}
        state = (await act(action=action))["state"]
    guest.hang_up()
    return LongMatch(guest.token, state["id"])


class Guest:
    def __init__(self, client: Client, long_match: LongMatch) -> None:
        self.client = client
        self.long_match = long_match

    def sending(self, *paths: str, body: object = None) -> Step:
        async def step() -> None:
            for path in paths:
                await self.client.send(path, body)

        return step

    async def tournament(self, entries: int = 0, **settings: object) -> str:
        new = {"name": "Big", "game": "farkle", "format": "swiss", "online": False, **settings}
        path = f"/v1/tournaments/{(await self.client.call('/v1/tournaments', new))['id']}"
        if entries:
            await self.client.call(f"{path}/entries/import", _names(entries))
        return path

    async def stop_everything(self) -> None:
        for each in (await self.client.call("/v1/me/tournaments?limit=200"))["tournaments"]:
            await self.client.send(f"/v1/tournaments/{each['id']}/cancel", {})
        await self.client.call("/v1/me/deletion", {})


def _names(count: int) -> bytes:
    return ("name,rating\n" + "".join(f"Player {n:040},{n}\n" for n in range(count))).encode()


async def wide_import(guest: Guest) -> Step:
    body = b"name" + b"," * 250_000 + b"\n" + b"name\n" * 10_000
    return guest.sending(f"{await guest.tournament()}/entries/import", body=body)


async def blank_import(guest: Guest) -> Step:
    return guest.sending(f"{await guest.tournament()}/entries/import", body=b"\n" * MIB)


async def hung_up_import(guest: Guest) -> Step:
    body = b"name" + b",x" * 499 + b"\n" + (b"Ada" + b"," * 499 + b"\n") * 2000
    send = guest.sending(f"{await guest.tournament()}/entries/import", body=body)

    async def step() -> None:
        try:
            await asyncio.wait_for(send(), 0.5)
        except TimeoutError:
            guest.client.answers["hung up"] += 1

    return step


async def large_import(guest: Guest) -> Step:
    async def step() -> None:
        await guest.client.call(f"{await guest.tournament(ENTRIES)}/cancel", {})

    return step


async def claim_links(guest: Guest) -> Step:
    return guest.sending(f"{await guest.tournament(ENTRIES)}/claim-links", body={})


async def round_robin_start(guest: Guest) -> Step:
    async def step() -> None:
        path = await guest.tournament(128, format="round_robin", cycles=2)
        for action in ("start", "cancel"):
            await guest.client.call(f"{path}/{action}", {})

    return step


async def large_standings(guest: Guest) -> Step:
    path = await guest.tournament(ENTRIES)
    await guest.client.call(f"{path}/start", {})
    lists = ("standings", "crosstable", "pairings", "entries")
    return guest.sending(*(f"{path}/{each}?format=csv" for each in lists))


async def bot_swiss(guest: Guest) -> Step:
    path = await guest.tournament(online=True, game="poker_dice", rounds=50, best_of=15)
    await guest.client.call(f"{path}/entries/bots", {"level": "expert", "count": ENTRIES})
    start = guest.sending(f"{path}/start", body={})
    return lambda: asyncio.gather(start(), asyncio.sleep(60))


async def bot_tables(guest: Guest) -> Step:
    new = {"game": "farkle", "opponents": [{"kind": "bot", "level": "greedy"}] * 7}
    match_ids = [(await guest.client.call("/v1/matches", new))["id"] for _ in range(200)]

    async def step() -> None:
        if not match_ids:
            await asyncio.sleep(60)
        resign = {"action": {"type": "resign"}}
        await guest.client.send(f"/v1/matches/{match_ids.pop()}/actions", resign)

    return step


async def qr_codes(guest: Guest) -> Step:
    return guest.sending("/v1/qr", body={"text": "🎲" * 512})


async def long_state(guest: Guest) -> Step:
    path = f"/v1/matches/{guest.long_match.id}"
    return guest.sending(path, f"{path}/events?limit=1")


def reading_long(part: str) -> Callable[[Guest], Awaitable[Step]]:
    async def load(guest: Guest) -> Step:
        return guest.sending(f"/v1/matches/{guest.long_match.id}/{part}")

    return load


async def catch_up(guest: Guest) -> Step:
    async def step() -> None:
        socket = await guest.client.socket()
        await ask(socket, type="subscribe", match=guest.long_match.id, after=0)
        await socket.close()
        guest.client.answers["ok"] += 1

    return step


async def export(guest: Guest) -> Step:
    owner = Client(guest.client.port, guest.long_match.token)
    owner.answers = guest.client.answers
    return partial(owner.send, "/v1/me/export")


async def _open_matches(client: Client, count: int) -> None:
    for _ in range(count):
        await client.call("/v1/matches", {"game": "poker_dice", "opponents": BOTS})


async def match_lists(guest: Guest) -> Step:
    await _open_matches(guest.client, 200)
    return guest.sending("/v1/me/matches?limit=200")


async def deletion(guest: Guest) -> Step:
    accounts = [await Client.guest(guest.client.port)]
    await _open_matches(accounts[0], 200)

    async def step() -> None:
        if not accounts:
            await asyncio.sleep(60)
        guest.client.answers[str((await accounts.pop().send("/v1/me/deletion", {}))[0])] += 1

    return step


async def advice(guest: Guest) -> Step:
    question = {"objective": "win", "dice": [1, 1, 1, 5, 5, 5], "totals": [5000, 5000]}
    await guest.client.call("/v1/games/farkle/advice", question)
    return guest.sending("/v1/games/farkle/advice", body=question)


async def passwords(guest: Guest) -> Step:
    numbers = iter(range(10**6))
    return lambda: guest.client.send(
        "/v1/logins", {"name": f"Nobody {next(numbers)}", "password": "x" * 128}
    )


async def specifications(guest: Guest) -> Step:
    return guest.sending("/v1/openapi.json", "/v1/asyncapi.json", "/docs", "/v1/games")


async def invalid_bodies(guest: Guest) -> Step:
    faults: dict[str, Any] = {f"{number:x}": 0 for number in range(7000)}
    return guest.sending("/v1/matches", "/v1/guests", body=faults)


async def tiny_frames(guest: Guest) -> Step:
    kinds = (Opcode.PING, Opcode.PONG, Opcode.TEXT)
    frames = b"".join(Frame(kind, b"").serialize(mask=True) for kind in kinds) * 15_000

    async def step() -> None:
        socket = await guest.client.socket()
        socket.transport.write(frames)
        async for _ in socket:
            guest.client.answers["error"] += 1

    return step


LOADS: dict[str, Callable[[Guest], Awaitable[Step]]] = {
    "wide-import": wide_import,
    "blank-import": blank_import,
    "hung-up-import": hung_up_import,
    "large-import": large_import,
    "claim-links": claim_links,
    "round-robin-start": round_robin_start,
    "large-standings": large_standings,
    "bot-swiss": bot_swiss,
    "bot-tables": bot_tables,
    "qr-codes": qr_codes,
    "long-state": long_state,
    "long-events": reading_long("events?limit=1000"),
    "long-record": reading_long("record"),
    "long-analysis": reading_long("analysis"),
    "catch-up": catch_up,
    "export": export,
    "match-lists": match_lists,
    "deletion": deletion,
    "advice": advice,
    "passwords": passwords,
    "specifications": specifications,
    "invalid-bodies": invalid_bodies,
    "tiny-frames": tiny_frames,
}
