from sqlalchemy import update

from dicehall.storage.tables.accounts import accounts
from tests.support.wire import RESIGN, start_match

# Any browser's public key would do. The tour's resolver knows neither host, so nothing is sent.
SUBSCRIPTION = {
    "endpoint": "https://push.example/send/7f3a",
    "keys": {
        "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKW"
        "T-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
        "auth": "AAECAwQFBgcICQoLDA0ODw",
    },
}


async def visit(tour):
    ada, server = tour.ada, tour.server
    socket, ask = await tour.socket(ada)
    await ask("watch", topic="results")
    match = await start_match([ada, tour.bo], "farkle", visibility="public")
    await socket.next("turn")
    await tour.bo.act(match, RESIGN)
    await socket.next("result")
    await socket.close()
    await ada.get("/v1/results", limit=1)

    (latest,) = (await ada.get("/v1/me/inbox", limit=1))["notices"]
    await ada.post("/v1/me/inbox/read", {"notice_ids": [latest["notice_id"]]})

    subscribed = await ada.put("/v1/me/push/subscriptions", SUBSCRIPTION)
    await ada.put("/v1/me/push/kinds/match_ready", {"on": False})
    await ada.get("/v1/me/push")
    await ada.delete(f"/v1/me/push/subscriptions/{subscribed['id']}")

    moderator = await server.register("Announcer")
    appoint = update(accounts).where(accounts.c.id == moderator.id).values(moderator=True)
    await server.db.write(lambda conn: conn.execute(appoint).close())
    cup = {"name": "Announced Cup", "game": "farkle", "format": "swiss", "visibility": "private"}
    made = await moderator.post("/v1/tournaments", cup)
    for home in ("/v1/me", f"/v1/tournaments/{made['id']}", "/v1"):
        webhook = await moderator.post(f"{home}/webhooks", {"url": "https://bot.example/hook"})
        await moderator.get(f"{home}/webhooks")
        await moderator.post(f"{home}/webhooks/{webhook['id']}/test")
        await moderator.delete(f"{home}/webhooks/{webhook['id']}")
