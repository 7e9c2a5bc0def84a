async def visit(tour):
    ada, bo = tour.ada, tour.bo
    settings = {"name": "Club night", "game": "farkle", "format": "swiss", "rounds": 1}
    made = await ada.post("/v1/tournaments", {**settings, "online": False, "reporting": "players"})
    cup = f"/v1/tournaments/{made['id']}"
    listed = "Player,Club,Elo\nFay Lund,York,1620\n"
    await ada.request("POST", f"{cup}/entries/import/columns", content=listed)
    entries = [(await player.post(f"{cup}/entries"))["id"] for player in (ada, bo)]
    await ada.post(f"{cup}/start")
    report = f"{cup}/pairings/{(await bo.get(f'{cup}/me'))['pairing']['id']}/report"
    result = {"totals": dict(zip(entries, (10_150, 8400), strict=True))}
    await bo.put(report, result)
    await bo.delete(report)
    await bo.put(report, result)
    await ada.put(report, result)
