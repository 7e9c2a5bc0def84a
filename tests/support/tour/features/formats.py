async def visit(tour):
    await tour.server.nobody.get("/v1/formats")
