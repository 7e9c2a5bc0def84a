"""Starting a match, claiming it, and playing it again."""

from tests.support.wire import eventually


async def test_cancelling_as_someone_sits_down_does_not_resign(terminal, player):
    ada, bo = await player(), await player()
    state = await ada.matches.create("farkle", ["open"])
    screen = await terminal(ada, match=state.id)
    await screen.see("The table is kept until")
    await screen.press("x", until="Call this match off")
    await bo.matches.join(state.id)
    await screen.press("y", until="The match has started")
    assert (await ada.matches.get(state.id)).status == "playing"


async def test_an_unfinished_match_from_the_queue_is_explained_claimed_and_offered_again(
    server, terminal, player
):
    ada, bo = await player(), await player()
    await ada.queue.enter("farkle")
    state = await bo.matches.get(await bo.queue.find("farkle"))
    if state.turn != state.seat_of((await bo.me()).id):
        ada, bo = bo, ada
    screen = await terminal(ada)
    await screen.see(r"Their turn +Farkle .* [01]:\d\d")
    await screen.press("o", until="Game")
    await screen.press("enter", until="Finish this match from the queue")
    await screen.see("w Claim")
    await server.pass_time(61)
    await screen.press("w", until="Save the record")
    assert (await ada.matches.get(state.id)).result.winners == [1 - state.turn]

    offer = await bo.matches.rematch(state.id)
    await screen.see("You are offered a rematch")
    await bo.matches.cancel(offer.id)
    await screen.see("The rematch is off")


async def test_a_bot_that_is_online_is_challenged_from_the_lobby(terminal, player):
    ada, rollo = await player(), await player("Rollo", registered=True)
    await rollo.account.declare_bot()
    async with rollo.live.notices():
        await eventually(ada.lobby.bots)
        screen = await terminal(ada)
        await screen.press("l", until=r"Bots online[\s\S]*Rollo")
        await screen.press("enter", until="Invite Rollo")
        await screen.press("enter", until=r"\(invited\)")
    assert len(await rollo.matches.invitations()) == 1
