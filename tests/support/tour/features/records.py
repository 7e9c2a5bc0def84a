async def visit(tour):
    ada, bo = tour.ada, tour.bo
    for part in ("", "/matches", "/stats", "/notices", "/roster", "/roster/0", "/export"):
        await ada.get(f"/v1/me{part}")
    await ada.delete("/v1/me/roster/12")
    await bo.get("/v1/accounts", name="ada")
    for part in ("", "/matches", "/ratings/poker_dice", f"/versus/{bo.id}"):
        await bo.get(f"/v1/accounts/{ada.id}{part}")
    await bo.get("/v1/leaderboards/poker_dice")
