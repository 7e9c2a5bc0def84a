async def visit(tour):
    ada = tour.ada
    final = {"take": 2, "format": "single_elimination"}
    settings = {"name": "Charity night", "game": "farkle", "online": False}
    made = await ada.post(
        "/v1/tournaments",
        {**settings, "format": "swiss", "rounds": 1, "then": [final], "confirm_cuts": True},
    )
    cup = f"/v1/tournaments/{made['id']}"
    names = ("Eve", "Fay", "Gus", "Hal")
    ids = [(await ada.post(f"{cup}/entries", {"name": name}))["id"] for name in names]
    await ada.put(f"{cup}/apart", {"groups": [ids[:2]]})
    await ada.get(f"{cup}/apart")
    await ada.post(f"{cup}/start")
    await ada.post(f"{cup}/swap", {"entries": ids[2:]})
    for pairing in (await ada.get(f"{cup}/pairings"))["pairings"]:
        path, won = f"{cup}/pairings/{pairing['id']}", {"winners": pairing["entries"][:1]}
        await ada.put(f"{path}/postponement", {"reason": "Away this week"})
        await ada.delete(f"{path}/postponement")
        await ada.put(f"{path}/result", won)
        await ada.delete(f"{path}/result")
        await ada.put(f"{path}/result", won)
    await ada.get(f"{cup}/cut")
    await ada.put(f"{cup}/cut", {"entries": ids[:2]})
    await ada.post(f"{cup}/advance")
    await ada.post(f"{cup}/cut/replace", {"entry": ids[1], "reason": "Had to leave"})
    await ada.post(f"{cup}/cancel")

    made = await ada.post("/v1/tournaments", {**settings, "name": "Lunch", "format": "arena"})
    arena = f"/v1/tournaments/{made['id']}"
    entry = (await ada.post(f"{arena}/entries"))["id"]
    await ada.put(f"{arena}/entries/{entry}/pause")
    await ada.delete(f"{arena}/entries/{entry}/pause")
    await ada.post(f"{arena}/cancel")
