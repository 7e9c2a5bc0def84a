"""Pushes and presence follow what a caller may do now."""

from tests.support.online import IDLE, POKER
from tests.support.tournaments import Cup
from tests.support.wire import ROLL


async def test_a_private_tournament_is_pushed_only_to_those_who_may_still_see_it(server):
    cup = await Cup.new(server, visibility="private")
    await cup.add("Ann")
    invited, claimant = await server.guest(), await server.guest()
    invitation = f"{cup.path}/invitations/{invited.id}"
    await cup.organiser.put(invitation)
    await claimant.post("/v1/claims", {"code": cup.codes["Ann"]})
    sockets = [await each.socket() for each in (invited, claimant, cup.organiser)]
    for socket in sockets:
        assert (await socket.ask("watch", topic=f"tournament:{cup.id}"))["type"] == "ok"

    async def rename(name):
        await cup.organiser.patch(cup.path, {"name": name})
        while (await sockets[-1].next("tournament"))["state"]["name"] != name:
            pass

    async def has_heard(socket, name):
        await socket.ask("ping")
        return name in str(socket.inbox)

    await rename("Before")
    assert [await has_heard(socket, "Before") for socket in sockets[:2]] == [True, True]
    await cup.organiser.delete(invitation)
    await cup.organiser.post(f"{cup.entry('Ann')}/claim-link")
    await rename("After")
    assert [await has_heard(socket, "After") for socket in sockets[:2]] == [False, False]
    await cup.organiser.put(invitation)
    await rename("Again")
    assert [await has_heard(socket, "Again") for socket in sockets[:2]] == [True, False]


async def test_whoever_loses_a_seat_in_a_private_match_is_pushed_no_more_of_it(server):
    cup = await Cup.new(server, visibility="private")
    await cup.add("Ann", "Bo")
    await cup.post("start")
    (match,) = (await cup.pairing("Ann"))["matches"]
    phone, laptop = await server.guest(), await server.guest()
    await phone.post("/v1/claims", {"code": cup.codes["Ann"]})
    socket = await phone.socket()
    await socket.subscribe(match)
    await laptop.post("/v1/claims", {"code": cup.codes["Ann"]})
    await laptop.act(match, ROLL)
    await socket.ask("ping")
    assert [word for word in (laptop.id, "rolled") if word in str(socket.inbox)] == []


async def test_an_organiser_follows_a_private_match_through_a_change_of_seats(server):
    cup, phone = await Cup.new(server, visibility="private"), await server.guest()
    await cup.add("Ann", "Bo")
    await cup.post("start")
    (match,) = (await cup.pairing("Ann"))["matches"]
    socket = await cup.organiser.socket()
    await socket.subscribe(match)
    await phone.post("/v1/claims", {"code": cup.codes["Ann"]})
    rolled = (await phone.act(match, ROLL))["events"]
    assert await socket.next("update", events=rolled)


async def test_a_read_token_does_not_put_its_owner_at_the_table(server):
    cup = await Cup.online(server, "swiss", "AB")
    match, reader = await cup.match("A"), await cup.players["A"].with_scopes("read")
    for follower in (reader, cup.players["B"]):
        await (await follower.socket()).subscribe(match)
    await reader.state(match)
    await server.pass_time(20)
    state = await server.nobody.state(match)
    presence = await server.nobody.get(f"/v1/matches/{match}/presence")
    assert (state["deadline"], presence) == (None, {"present": [False, True], "spectators": 1})
    await server.pass_time(600)
    await cup.reaches(status="finished")
    assert (await cup.pairing("A"))["result"]["forfeits"] == [cup.ids["A"]]


async def test_a_read_token_does_not_keep_its_owner_in_the_queue(server):
    ada = await server.guest()
    reader = await ada.with_scopes("read")
    await reader.socket()
    await ada.post("/v1/queue", POKER)
    await server.pass_time(20)
    assert (await reader.get("/v1/queue"))["status"] == "waiting"
    await server.pass_time(11)
    assert await reader.get("/v1/queue") == IDLE
