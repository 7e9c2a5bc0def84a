from tests.support.wire import PASSWORD, RESIGN


async def visit(tour):
    server, ada = tour.server, tour.ada
    guest = await server.guest("Cy")
    await guest.patch("/v1/me", {"name": "Cy's bot", "bot": True})
    await ada.put(f"/v1/me/blocks/{guest.id}")
    await ada.get("/v1/me/blocks")
    await ada.delete(f"/v1/me/blocks/{guest.id}")
    issued = await ada.post("/v1/me/tokens", {"name": "My bot", "scopes": ["play"]})
    await ada.get("/v1/me/tokens")
    await ada.delete(f"/v1/me/tokens/{issued['id']}")
    await guest.delete("/v1/logins/current")
    leaver = await server.register("Di")
    await leaver.put("/v1/me/password", {"old_password": PASSWORD, "password": "hot dice at last"})
    await leaver.act((await leaver.create("farkle"))["id"], RESIGN)
    await leaver.post("/v1/me/deletion", {"password": "hot dice at last"})
