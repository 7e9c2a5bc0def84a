from tests.support.online import POKER, appoint
from tests.support.wire import PASSWORD


async def visit(tour):
    server, bo, home = tour.server, tour.bo, "/v1/moderation"
    mo, rude = await appoint(server, await server.register("Mo")), await server.register("Rudy")
    await mo.get("/v1/me/standing")
    await mo.post(f"{home}/invitations", {"uses": 20, "days": 7})
    (invitation,) = (await mo.get(f"{home}/invitations"))["invitations"]
    await mo.delete(f"{home}/invitations/{invitation['id']}")

    match = tour.finished
    line = (await rude.post(f"/v1/matches/{match}/chat", {"text": "Buy my dice"}))["chat_id"]
    report = {"kind": "chat", "subject": line, "match": match, "reason": "An advertisement"}
    await bo.post("/v1/reports", report)
    await bo.post("/v1/reports", {"kind": "name", "subject": rude.id})
    reports = (await mo.get(f"{home}/reports"))["reports"]
    await mo.delete(f"{home}/reports/{reports[1]['id']}")
    socket, ask = await tour.socket(bo)
    await ask("subscribe", match=match)
    await mo.post(f"{home}/matches/{match}/chat/{line}/removal", {"reason": "An advertisement"})
    await socket.next("chat_removed")
    event = await rude.post("/v1/tournaments", {**POKER, "name": "Dice sale", "format": "swiss"})
    await mo.post(f"{home}/tournaments/{event['id']}/removal", {"reason": "An advertisement"})

    account = f"{home}/accounts/{rude.id}"
    link = await mo.post(f"{account}/reset-link", {"reason": "Asked at the club"})
    await server.nobody.post("/v1/password-resets", {"code": link["code"], "password": PASSWORD})
    await mo.put(f"{account}/mute", {"seconds": 86_400})
    await mo.put(f"{account}/name", {"name": "Rudi"})
    await mo.post(f"{account}/strike", {"reason": "Played both seats"})
    await mo.put(f"{account}/ban", {"banned": True})
    await mo.get(account)
    await mo.get(f"{home}/log")
