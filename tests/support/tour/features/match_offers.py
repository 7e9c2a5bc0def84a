from tests.support.wire import OPEN, ROLL, start_match


async def visit(tour):
    ada, bo = tour.ada, tour.bo
    await ada.post(f"/v1/matches/{(await ada.create('farkle', [OPEN]))['id']}/cancel")

    match = await start_match([bo, ada], clock={"turn_seconds": 30})
    path = f"/v1/matches/{match}"
    socket, ask = await tour.socket(ada)
    await ask("subscribe", match=match)
    await tour.server.pass_time(31)
    await ada.act(match, ROLL)
    await ada.get(f"{path}/claim")
    await ada.post(f"{path}/claim")

    rematch = (await bo.post(f"{path}/rematch"))["id"]
    await socket.next("rematch")
    await ada.get(f"{path}/rematch")
    await bo.post(f"/v1/matches/{rematch}/cancel")
    await socket.close()

    bot = await tour.server.register("Rollo")
    await bot.patch("/v1/me", {"bot": True})
    socket = await bot.socket()
    await ada.get("/v1/lobby/bots")
    await socket.close()
