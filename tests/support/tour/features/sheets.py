async def visit(tour):
    nobody, roll = tour.server.nobody, {"dice": [1, 2, 4, 6, 6]}
    question = {"objective": "game", "sheet": {"fives": 15, "chance": 22}, **roll, "rolls_left": 0}
    for game in ("poker_dice_bonus", "yatzy"):
        await nobody.post(f"/v1/games/{game}/score", roll)
        await nobody.post(f"/v1/games/{game}/advice", question)
        await nobody.get(f"/v1/games/{game}/odds")
