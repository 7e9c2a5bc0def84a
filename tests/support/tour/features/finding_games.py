async def visit(tour):
    ada, bo = tour.ada, tour.bo
    rematch = (await ada.post(f"/v1/matches/{tour.finished}/rematch"))["id"]
    await bo.get("/v1/me/invitations")
    await bo.post(f"/v1/matches/{rematch}/decline")
    await ada.post("/v1/queue", {"game": "farkle", "options": {"table": "box"}})
    await ada.get("/v1/queue")
    await ada.delete("/v1/queue")
