async def visit(tour):
    nobody = tour.server.nobody
    await nobody.get("/v1/games")
    poker_dice = {"dice": [1, 2, 4, 6, 6]}
    farkle = {"dice": [1, 5, 5, 2, 3, 4]}
    for game, roll, more in (("poker_dice", poker_dice, {"rolls_left": 2}), ("farkle", farkle, {})):
        await nobody.post(f"/v1/games/{game}/score", roll)
        await nobody.post(f"/v1/games/{game}/advice", {"objective": "turn", **roll, **more})
        await nobody.get(f"/v1/games/{game}/odds")
    await nobody.post("/v1/games/farkle/rules", {"options": {"target": 5000}})
    learner = await tour.server.guest()
    match = f"/v1/matches/{(await learner.create('farkle'))['id']}"
    await learner.get(f"{match}/advice")
