async def visit(tour):
    rules = {"game": "farkle", "name": "Quick game", "options": {"target": 5000}}
    saved = await tour.ada.put("/v1/me/rules", rules)
    await tour.ada.get("/v1/me/rules")
    await tour.ada.delete(f"/v1/me/rules/{saved['id']}")
