"""Deals, as the tests make and play them."""

import hashlib
import hmac

from tests.support.wire import eventually, play_out

SECRET = hashlib.sha256(b"a deal").digest()
FARKLE = {"game": "farkle", "options": {"turns": 3}}


def dealt(turn, roll, count, secret=SECRET):
    """The dice as the manual states them, worked out without the server's code."""
    stream = b"".join(
        hmac.digest(secret, f"deal:{turn}:{roll}:{block}".encode(), "sha256") for block in range(2)
    )
    return [byte % 6 + 1 for byte in stream if byte < 252][:count]


async def new_deal(player, **fields):
    """The path of a new deal."""
    return f"/v1/deals/{(await player.post('/v1/deals', fields or FARKLE))['id']}"


async def start(player, deal):
    return (await player.post(f"{deal}/attempts"))["id"]


async def play(player, deal, **how):
    """The last state of a whole attempt."""
    return await play_out(await start(player, deal), player, **how)


async def own_match(cup, name, round):
    """An entry's match in a tournament's round, once it has been made."""

    async def made():
        pairings = await cup.all("pairings", entry=cup.ids[name], round=round)
        return pairings and pairings[0]["matches"]

    return (await eventually(made))[0]


def timid(state):
    """End each turn at once, for the fewest points."""
    ending = [entry for entry in state["legal"] if entry["action"]["type"] != "roll"]
    return min(ending or state["legal"], key=lambda entry: entry.get("points", 0))["action"]
