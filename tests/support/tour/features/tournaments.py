from tests.support.wire import eventually


async def visit(tour):
    server, ada, bo = tour.server, tour.ada, tour.bo
    settings = {"name": "Friday Farkle", "game": "farkle", "format": "swiss", "online": False}
    made = await ada.post("/v1/tournaments", {**settings, "visibility": "public"})
    cup = f"/v1/tournaments/{made['id']}"
    await ada.patch(cup, {"rounds": 2, "advance": "manual"})
    await _entries(server, ada, bo, cup)
    await ada.post(f"{cup}/start")
    await ada.post(f"{cup}/pause", {"reason": "Tea"})
    await ada.post(f"{cup}/resume")
    for pairing in (await ada.get(f"{cup}/pairings", round=1))["pairings"]:
        if pairing["result"] is None:
            totals = dict(zip(pairing["entries"], (10_150, 8400), strict=True))
            await ada.put(f"{cup}/pairings/{pairing['id']}/result", {"totals": totals})
            await ada.get(f"{cup}/pairings/{pairing['id']}")
    socket, ask = await tour.socket(bo)
    await ask("watch", topic=f"tournament:{made['id']}")
    await ada.post(f"{cup}/advance", {"round": 1})
    await socket.next("tournament")
    await socket.close()
    await ada.post(f"{cup}/undo", {"round": 2, "reason": "Paired too early"})
    for part in ("", "/entries", "/standings", "/crosstable", "/audit"):
        await ada.get(f"{cup}{part}")
    await bo.get(f"{cup}/me")
    await bo.get("/v1/me/tournaments")
    await bo.get("/v1/tournaments")

    knockout = {"name": "Bots' cup", "game": "poker_dice", "format": "single_elimination"}
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', knockout))['id']}"
    await ada.post(f"{cup}/entries/bots", {"level": "casual", "count": 2})
    await ada.post(f"{cup}/start")

    async def finished():
        await server.settle()
        return (await ada.get(cup))["status"] == "finished"

    await eventually(finished)
    await ada.get(f"{cup}/bracket")
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', settings))['id']}"
    await ada.post(f"{cup}/cancel", {"reason": "Snowed in"})


async def _entries(server, ada, bo, cup):
    await ada.put(f"{cup}/invitations/{bo.id}")
    await ada.get(f"{cup}/invitations")
    named = await ada.post(f"{cup}/entries", {"name": "Eve", "rating": 1500})
    own = f"{cup}/entries/{(await bo.post(f'{cup}/entries'))['id']}"
    await ada.delete(f"{cup}/invitations/{bo.id}")
    await ada.put(f"{cup}/organisers/{bo.id}")
    await ada.delete(f"{cup}/organisers/{bo.id}")
    listed = "name,rating\nFay,1620\nGus,1480\nHal,1390\n"
    imported = await ada.request("POST", f"{cup}/entries/import", content=listed)
    await ada.delete(f"{cup}/entries/{imported.json()['entries'][-1]['id']}")
    await ada.put(f"{cup}/seeding", {"entries": [named["id"]]})

    entry = f"{cup}/entries/{named['id']}"
    await ada.patch(entry, {"name": "Eva"})
    await ada.post(f"{cup}/claim-links")
    code = {"code": (await ada.post(f"{entry}/claim-link"))["claim_code"]}
    await server.nobody.post("/v1/claims/preview", code)
    await (await server.guest()).post("/v1/claims", code)
    await bo.put(f"{own}/check-in")
    await bo.delete(f"{own}/check-in")
    await bo.put(f"{own}/byes/2", {"points": 0.5})
    await bo.delete(f"{own}/byes/2")
    await ada.post(f"{entry}/disqualify", {"reason": "Loaded dice"})
    await ada.post(f"{entry}/reinstate", {"reason": "They were fair"})
    await ada.get(entry)
