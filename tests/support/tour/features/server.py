async def visit(tour):
    nobody = tour.server.nobody
    for path in ("/v1/server", "/healthz", "/livez", "/metrics", "/docs"):
        assert (await nobody.request("GET", path)).is_success
    await nobody.get("/v1/openapi.json")
    await nobody.get("/v1/asyncapi.json")
    await nobody.post("/v1/qr", {"text": "https://dice.example/m/abc"})
