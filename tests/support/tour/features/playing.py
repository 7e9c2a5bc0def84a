async def visit(tour):
    star = await tour.server.guest()
    await star.create("poker_dice", visibility="public")
    await tour.server.nobody.get(f"/v1/accounts/{star.id}/playing")
