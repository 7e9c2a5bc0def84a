async def visit(tour):
    ada = tour.ada
    await ada.post("/v1/me/reviews", {"game": "poker_dice"})
    await ada.get("/v1/me/trends/poker_dice")
    worst = (await ada.get("/v1/me/practice", limit=2))["positions"][0]
    path = f"/v1/me/practice/{worst['match']}/{worst['seq']}"
    state = (await ada.get(path))["state"]
    await ada.post(path, {"action": state["legal"][-1]["action"]})
