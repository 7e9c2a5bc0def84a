"""Every page, with long names and full tables, on a small phone."""

import re

from dicehall.api import web
from tests.support import deals
from tests.support.browsers import PHONE, accessibility_faults, go, shows
from tests.support.online import appoint
from tests.support.wire import OPEN, ROLL, eventually, play_out, start_match

AWKWARD = "<i>" + "W" * 37
ROUTES = re.findall(r'\["(/[^"]*)",', (web.ROOT / "static/routes.js").read_text())


def route_of(address):
    """The first route that matches, as the router chooses it."""
    path = re.split("[?#]", address)[0]
    return next(route for route in ROUTES if re.fullmatch(re.sub(r"{\w+}", "[^/]+", route), path))


async def match_pages(server, me, rival):
    rated = await start_match([me, rival], rated=True)
    await play_out(rated, me, rival)
    others = [await server.guest() for _ in range(6)]
    eight = await start_match([me, rival, *others], "farkle", clock={"turn_seconds": 600})
    six = await start_match([me, rival, *others[:4]], "yatzy", visibility="public")
    await me.act(six, ROLL)
    line = await rival.post(f"/v1/matches/{six}/chat", {"text": AWKWARD * 3})
    await me.post("/v1/reports", {"kind": "chat", "subject": line["chat_id"], "match": six})
    waiting = (await me.create("poker_dice_bonus", [OPEN], visibility="public"))["id"]
    await rival.create("farkle", [{"kind": "invite", "account_id": me.id}])
    return [f"/m/{match}" for match in (eight, six, waiting, rated, f"{rated}/review")]


async def tournament_pages(me):
    """A season, and one of its nights with real dice."""
    settings = {"name": AWKWARD * 2, "visibility": "public"}
    season = (await me.post("/v1/seasons", settings))["id"]
    for number in range(5):
        await me.post(f"/v1/seasons/{season}/members", {"name": f"{AWKWARD[:-1]}{number}"})
    settings |= {"game": "farkle", "format": "double_elimination", "online": False}
    event = (await me.post("/v1/tournaments", settings))["id"]
    path = f"/v1/tournaments/{event}"
    await me.post(f"{path}/entries")
    for number in range(4):
        entry = await me.post(f"{path}/entries", {"name": f"{AWKWARD[:-1]}{number}"})
    await me.post(f"/v1/seasons/{season}/events", {"tournament": event})
    await me.post(f"{path}/start")
    pairing = next(it for it in (await me.get(f"{path}/pairings"))["pairings"] if not it["bye"])
    views = ["", "/standings", "/pairings", "/crosstable", "/screen", "/print/pairings"]
    views += ["/console", "/console/entries", "/console/log", f"/pad/{pairing['id']}"]
    return [
        *(f"/t/{event}{view}" for view in views),
        *(f"/s/{season}{view}" for view in ("", "/members")),
        f"/claim#{entry['claim_code']}",
    ]


async def deal_pages(me, rival):
    deal = await deals.new_deal(me)
    first, second = await deals.play(me, deal), await deals.play(rival, deal, choose=deals.timid)
    await me.post(f"{deal}/close")
    page = deal.replace("/v1/deals", "/d")
    return [page, f"{page}/compare?first={first['id']}&second={second['id']}"]


async def crowded_hall(server):
    """A moderator with an awkward name and some of everything: the player, and where to look."""
    me, rival = await server.register(AWKWARD), await server.register("Grace")
    await appoint(server, me)
    addresses = [
        *await match_pages(server, me, rival),
        *await tournament_pages(me),
        *await deal_pages(me, rival),
        *("/", "/roster", "/roster/0", "/stats", "/rules", "/rules/farkle", "/deals"),
        *("/account", f"/players/{me.id}", "/join", "/reset#code"),
        *("/moderation", "/moderation/players", "/leaderboards/farkle", "/leaderboards"),
        *("/tournaments", "/tournaments/new", "/seasons", "/practice"),
        *("/inbox", "/inbox/settings", "/results"),
    ]
    await server.settle()
    return me, addresses


async def test_every_page_passes_axe_fits_a_phone_and_keeps_names_as_text(server, visit):
    me, addresses = await crowded_hall(server)
    assert {route_of(address) for address in addresses} == set(ROUTES)
    page = await visit(f"{server.url}/m/none", me, **PHONE)
    await shows(page, "Nothing here")
    faults = []
    for number, address in enumerate(addresses):
        await page.emulate_media(color_scheme="dark" if number % 2 else "light")
        await go(page, address)
        if address.endswith("review"):
            await shows(page, "Luck against skill")
        assert await page.locator(".page.lost, i:not(.face i)").count() == 0, address
        faults += await accessibility_faults(page)
        if address.endswith(("/leaderboards", "/standings")):
            ranking = page.locator(".scroller:has(.rank)")
            assert await ranking.evaluate("it => it.scrollWidth === it.clientWidth"), address
    assert faults == []
    refusal = "() => { try { document.body.innerHTML = '<b>' } catch (e) { return e.name } }"
    assert await page.evaluate(refusal) == "TypeError"
    await eventually(lambda: visit.faults)
    assert all("TrustedHTML" in fault for fault in visit.faults)
    visit.faults.clear()
