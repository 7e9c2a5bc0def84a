"""The match with which the tour begins, so that every feature has one to look at."""

from tests.support.wire import OPEN, ROLL, play_out


async def play_a_rated_match(tour):
    ada, bo = tour.ada, tour.bo
    socket, ask = await tour.socket(ada)
    await ask("watch", topic="lobby")
    fields = {"visibility": "public", "rated": True, "clock": {"turn_seconds": 600}}
    match = (await ada.create("poker_dice", [OPEN], first_seat=0, **fields))["id"]
    await socket.next("lobby")
    await ask("unwatch", topic="lobby")
    await bo.get("/v1/lobby")
    await bo.join(match)
    await socket.next("notice")
    rolled = await ada.act(match, {**ROLL, "salt": "Zk3-q9TfX0a"}, 3)
    await bo.state(match)
    await ask("subscribe", match=match, after=3)
    await socket.next("presence")
    await ask("act", match=match, action={**ROLL, "hold": [0, 3]}, seq=rolled["state"]["seq"])
    await ask("act", match=match, action={**ROLL, "hold": [1]}, seq=3)
    await ask("subscribe", match=match, state=False)
    await ask("act", match=match, action={**ROLL, "hold": [0, 1, 3]})
    await ask("chat", match=match, text="Good luck")
    await bo.post(f"/v1/matches/{match}/chat", {"text": "You too 🎲"})
    await ask("ping")
    await bo.get(f"/v1/matches/{match}/presence")
    await ask("unsubscribe", match=match)
    await socket.close()
    await play_out(match, ada, bo)
    await tour.server.settle()
    for part in ("events", "record", "chat", "analysis"):
        await ada.get(f"/v1/matches/{match}/{part}")
    return match
