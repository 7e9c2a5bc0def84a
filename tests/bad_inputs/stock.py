"""Matches of each game and tournaments of each format, left in each status, and the pages."""

from itertools import cycle

from dicehall.api import pages
from dicehall.games import GAMES
from dicehall.pairing import FORMATS
from tests.support.wire import OPEN, RESIGN, ROLL, start_match


async def lay_in(ada, bo, variety):
    """`variety` is how many of the games and of the formats to take, or None for all."""
    for game in [*GAMES][:variety]:
        match = await _matches(ada, bo, game)
    for format, game in zip([*FORMATS][:variety], cycle(GAMES)):
        cup = await _tournaments(ada, bo, {"name": "Stock", "format": format, "game": game})
    deal = (await ada.post("/v1/deals", {"game": "poker_dice"}))["id"]
    await bo.post(f"/v1/deals/{deal}/attempts")
    season = (await ada.post("/v1/seasons", {"name": "Stock", "visibility": "public"}))["id"]
    await ada.post(f"/v1/seasons/{season}/events", {"tournament": cup})
    await _pages(ada, {"m": match, "t": cup, "d": deal, "s": season, "players": bo.id})


async def _matches(ada, bo, game):
    invitation = {"kind": "invite", "account_id": ada.id}
    await ada.state((await ada.create(game, [OPEN], visibility="public"))["id"])
    await ada.state((await bo.create(game, [invitation], visibility="private"))["id"])
    await ada.post(f"/v1/matches/{(await ada.create(game, [OPEN]))['id']}/cancel")
    await ada.act((await ada.create(game, [{"kind": "bot", "level": "casual"}]))["id"], ROLL)
    await ada.act(await start_match([ada, bo], game, clock={"turn_seconds": 600}), ROLL)
    ended = await start_match([ada, bo], game, rated=True, visibility="public")
    await ada.act(ended, ROLL)
    await bo.act(ended, RESIGN)
    return ended


async def _tournaments(ada, bo, settings):
    """One that takes entries, one under way online, and one whose first round has its results."""
    await _enter(ada, bo, (await ada.post("/v1/tournaments", settings))["id"])
    on_paper = {"online": False, "reporting": "players", "visibility": "public"}
    for online in (True, False):
        made = await ada.request("POST", "/v1/tournaments", settings | ({} if online else on_paper))
        if not (online or made.is_success):  # some formats need the server's dice
            continue
        await _enter(ada, bo, cup := made.json()["id"])
        path = f"/v1/tournaments/{cup}"
        await ada.post(f"{path}/start")
        for pairing in (await ada.get(f"{path}/pairings"))["pairings"][:2]:
            await ada.get(f"{path}/pairings/{pairing['id']}")
            if not online:
                totals = {entry: 100 - 10 * n for n, entry in enumerate(pairing["entries"])}
                await ada.request(
                    "PUT", f"{path}/pairings/{pairing['id']}/result", {"totals": totals}
                )
    return cup


async def _enter(ada, bo, cup):
    entries = f"/v1/tournaments/{cup}/entries"
    listed = await ada.request("POST", f"{entries}/import", content="Eve\nFay\nGus\n")
    for entry in (*listed.json()["entries"][:2], await bo.post(entries)):
        await ada.get(f"{entries}/{entry['id']}")


async def _pages(visitor, ids):
    for address in pages.addresses("routes.js") + pages.addresses("embed/routes.js"):
        if "{id}" in address:
            subject = ids[address.removeprefix("/embed").split("/")[1]]
            await visitor.request("GET", address.replace("{id}", subject))
    for address in ("/", "/rules/farkle", "/static/routes.js", "/sdk/dicehall.mjs"):
        await visitor.request("GET", address)
