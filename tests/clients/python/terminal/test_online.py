"""Finding people, and being at a table with them."""

import asyncio

from dicehall_client.logins import LoginFile
from tests.support.sdk import SHORT_FARKLE, hasty
from tests.support.wire import eventually

MARKUP = "[b]Eve[/] [/x]"


async def test_the_lobby_is_live_and_leads_to_a_seat(terminal, player):
    ada, eve = await player(), await player(MARKUP)
    screen = await terminal(ada)
    await screen.press("l", until="None just now")
    gone = await eve.matches.create("poker_dice", ["open"], visibility="public")
    await screen.see(r"\[b\]Eve\[/\] \[/x\] v \(open s.*Poker Dice")
    await eve.matches.resign(gone.id)
    await screen.see("New ones appear")
    state = await eve.matches.create(
        "farkle", ["open"], options={"table": "box"}, visibility="public"
    )
    await screen.see("Farkle to 10,000 · box")
    await screen.press("enter", until=r"Scoring table: Box \(usually: Common\)")
    await screen.press("a", until="First to roll")
    assert (await eve.matches.get(state.id)).seat_of((await ada.me()).id) == 1


async def test_invitations_are_announced_declined_and_accepted(terminal, player):
    ada, eve = await player(), await player(MARKUP)
    account = await ada.me()
    missed = await eve.matches.create("farkle", [account])
    screen = await terminal(ada, profile="ada")
    await screen.see(r"Invitation +Farkle +from \[b\]Eve[\s\S]*While you were away")
    await screen.press("enter", until="a Accept")
    await screen.press("x", until="Decline this invitation")
    await screen.press("y", until="called off")
    assert (await eve.matches.get(missed.id)).status == "abandoned"

    await eve.matches.create("poker_dice", [account])
    await screen.see("Ctrl\\+O")
    await screen.press("ctrl+o", until="a Accept")
    await screen.press("a", until="round 1 of 13")
    await screen.press("escape", until="Look up")
    await screen.press("n", until=r"is ready[\s\S]*invited to a match[\s\S]*invited to a match")
    newest = (await ada.account.notices())[-1].notice_id
    await eventually(lambda: LoginFile(ada.server, "ada").load().last_notice == newest)


async def test_a_friend_is_invited_by_name_and_the_invitation_cancelled(terminal, player):
    ada, bob = await player(), await player("Smith, Bob")
    screen = await terminal(ada)
    await screen.press("f", until="Who may join")
    await screen.press("down", "left", until="Names")
    await screen.press("down")
    await screen.fill("[/Nobody]", until=r"Nobody here is called '\[/Nobody\]'")
    await screen.fill("smith, bob", until=r"Smith, Bob \(invited\)")
    assert len(await bob.matches.invitations()) == 1
    await screen.press("x", until="Call this match off")
    await screen.press("y", until="called off")
    assert await bob.matches.invitations() == []


async def test_a_public_link_carries_no_warning(server, terminal, player):
    server.settings = server.settings.model_copy(update={"public_url": "https://dice.example"})
    await server.restart()
    ada = await player()
    state = await ada.matches.create("farkle", ["open"])
    screen = await terminal(ada, match=state.id)
    await screen.see(f"https://dice.example/m/{state.id}")
    assert "only on this machine" not in screen.text


async def test_a_rated_match_from_the_queue_shows_in_ratings_and_profiles(server, terminal, player):
    ada, bob = await player("Ada", registered=True), await player(MARKUP, registered=True)
    screen = await terminal(ada)

    async def queue_is(status):
        return (await ada.queue.status()).status == status

    async def search():
        await screen.press("o", until="Rated")
        await screen.press("down", "right", "enter", until="Looking for a rated match of Poker")
        await eventually(lambda: queue_is("waiting"))

    await search()
    await screen.press("escape", until="Look up")
    assert await queue_is("idle")
    await search()
    match = await bob.queue.find("poker_dice", rated=True)
    await screen.see("1:00 a turn · rated")
    last, _ = await asyncio.gather(ada.play(match, hasty), bob.play(match, hasty))
    await server.settle()
    [change] = await ada.players.rating_history((await ada.me()).id, "poker_dice")
    await screen.see(rf"Your rating: {change.rating:.0f} \(")

    await screen.press("q", until="Leaderboards")
    await screen.press("b", until=rf"Ada +{change.rating:.0f}\? +1 played")
    await screen.press("b", until="Poker Dice: bots")
    await screen.press("f")
    await screen.fill(MARKUP, until=r"provisional, 1 rated[\s\S]*you won \d, lost \d, drew \d")
    await screen.press("h", until=rf"Poker Dice +v Ada .*\b{last.seats[0].total}\b.*rated")


async def test_quitting_leaves_the_queue(terminal, player):
    ada = await player()
    screen = await terminal(ada)
    await screen.press("o", until="Game")
    await screen.press("enter", until="Looking for an unrated match")

    async def waiting():
        return (await ada.queue.status()).status == "waiting"

    await eventually(waiting)
    await screen.close()
    assert not await waiting()


async def test_spectating_presence_chat_and_blocking(terminal, player):
    ada, eve, cy = await player("Ada"), await player(MARKUP), await player("Cy")
    state = await ada.matches.create("farkle", ["open"], first_seat=1)
    await eve.matches.join(state.id)
    await eve.matches.say(state.id, "[link=x]before[/link]")
    seat, gallery = await terminal(ada, match=state.id), await terminal(cy, match=state.id)
    await seat.see(r"1 watching[\s\S]*to play \(away\)[\s\S]*\[/x\]: \[link=x\]before\[/link\]")
    await gallery.see("spectating")
    async with eve.follow(state.id):
        await seat.see(r"to play  ")

    await gallery.press("t", until="enter Send")
    await gallery.type("bank it!")
    await gallery.press("enter", until=r"Cy \(watching\): bank it!")
    await seat.press("t", until="enter Send")
    await seat.press(*"x1b", "enter", until="Ada: x1b")
    await gallery.see("Ada: x1b")
    assert "bank it" not in seat.text

    await seat.press("p", until=r"At the table[\s\S]*Eve")
    await seat.press("enter", until="Block")
    await seat.press("b", until="Unblock")
    await seat.press("escape", until="At the table")
    await seat.press("escape", until="Ada: x1b")
    await eve.matches.say(state.id, "unheard")
    await gallery.see("unheard")
    await eve.matches.resign(state.id)
    await seat.see("You win by resignation")
    await seat.press("escape", until="bank it!")
    assert "unheard" not in seat.text


async def test_history_comes_a_page_at_a_time(terminal, player, monkeypatch):
    monkeypatch.setattr("dicehall_client.terminal.records.PAGE_SIZE", 2)
    ada = await player()
    for _ in range(3):
        await ada.matches.resign((await ada.matches.create("poker_dice", ["roster"])).id)
    screen = await terminal(ada)
    await screen.press("h", until="More…")
    assert screen.text.count("lost") == 2
    await screen.press("end", "enter", until=r"lost.*\n.*lost.*\n.*lost")
    assert "More…" not in screen.text


async def test_a_player_enters_a_tournament_and_is_led_to_the_match(terminal, player):
    organiser, ada = await player(), await player("Ada")
    calls = organiser.tournaments
    cup = await calls.create(MARKUP, "farkle", "swiss", options=SHORT_FARKLE, visibility="public")
    await calls.add_bots(cup.id, "casual", 1)
    screen = await terminal(ada)
    await screen.press("t", until=r"\[/x\] +Farkle · open")
    await screen.press("enter", until="e  Enter")
    await screen.press("e", until=r"2 entered[\s\S]*Withdraw")
    await calls.start(cup.id)
    await screen.see("Play your match")
    await screen.press("p", until="Farkle to 1,000")
