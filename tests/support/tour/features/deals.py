from tests.support.wire import ROLL, play_out


async def visit(tour):
    ada, bo = tour.ada, tour.bo
    made = await ada.post("/v1/deals", {"game": "farkle", "options": {"turns": 2}})
    deal = f"/v1/deals/{made['id']}"
    first, second = [(await each.post(f"{deal}/attempts"))["id"] for each in (ada, bo)]
    await play_out(first, ada)
    await bo.act(second, ROLL)
    await bo.act(second, {"type": "resign"})
    await ada.post(f"{deal}/close")
    await bo.get(f"{deal}/comparison", first=first, second=second)
    settings = {"name": "Same dice", "game": "poker_dice", "format": "swiss"}
    cup = f"/v1/tournaments/{(await ada.post('/v1/tournaments', settings))['id']}"
    for path in (deal, f"{deal}/results", "/v1/deals/daily", "/v1/me/deals", f"{cup}/deals"):
        await bo.get(path)
    await ada.post(f"{cup}/cancel")
