async def visit(tour):
    ada, bo = tour.ada, tour.bo
    made = await ada.post("/v1/seasons", {"name": "Winter league", "visibility": "public"})
    season = f"/v1/seasons/{made['id']}"
    await ada.patch(season, {"best": 8})
    fay = await ada.post(f"{season}/members", {"name": "Fay", "rating": 1620})
    listed = await ada.request("POST", f"{season}/members/import", content="name\nFaye\nGus\n")
    faye, gus = (f"{season}/members/{each['id']}" for each in listed.json()["members"])
    await ada.post(f"{faye}/merge", {"into": fay["id"]})
    await ada.patch(gus, {"name": "Gustav"})
    await ada.delete(gus)

    night = {"name": "Week 1", "game": "farkle", "format": "swiss", "rounds": 1, "online": False}
    added = await ada.post(f"{season}/events", {"settings": night})
    cup = f"/v1/tournaments/{added['tournament']['id']}"
    own = await bo.post(f"{cup}/entries")
    await ada.post(f"{cup}/start")
    pairing = (await bo.get(f"{cup}/me"))["pairing"]["id"]
    await ada.put(f"{cup}/pairings/{pairing}/result", {"winners": [own["id"]]})
    for part in ("", "/standings", "/events", "/members"):
        await bo.get(f"{season}{part}")
    for path in ("/v1/seasons", "/v1/me/seasons", f"{cup}/season"):
        await bo.get(path)
    second = await ada.post(f"{season}/events", {"name": "Week 2"})
    await ada.delete(f"{season}/events/{second['tournament']['id']}")
    await ada.delete(f"/v1/seasons/{(await ada.post('/v1/seasons', {'name': 'Trial'}))['id']}")
