"""Choosing, saving, sharing and playing by other rules, in the terminal."""

import re

from dicehall_client.errors import from_problem
from dicehall_client.links import parse_rules


async def test_rules_are_chosen_saved_shared_and_shown_before_sitting_down(terminal, player):
    ada, bob = await player("Ada"), await player("Bob")
    host, friend = await terminal(ada), await terminal(bob)
    await host.press("f", until="Who may join")
    await host.press("right", until="Start from")
    await host.press(*["down"] * 5, "left", until=r"◂ Kitchen ▸[\s\S]*Entry score +750")
    await host.press("down", "down")
    await host.fill("2001", until="Straight: It should be a multiple of 50")
    await host.press("ctrl+u", *"2500", "ctrl+r", until=r"Straight: 2,500 \(usually: 1,500\)")
    await host.press("escape", "ctrl+s", until="these replace them")
    await host.fill("[b]Gran", until="Start from")
    [saved] = await ada.account.saved_rules()
    assert (saved.options["straight"], saved.options["points"]["five_in_a_row"]) == (2500, 750)
    await host.press("escape", "u", until=r"\[b\]Gran +Farkle")
    await host.press("enter", until="Share as a link")
    await host.press("l", until="printed again")
    [link] = host.session.exit_lines
    assert (await bob.games.rules("farkle", parse_rules(link).options)).options == saved.options
    await host.press("escape", "d", "y", until="None yet")

    await friend.press("j")
    await friend.fill(link, until="Hot dice: Must roll again")
    await friend.press("f", until=r"◂ \[b\]Gran ▸")
    match = (await friend.press("enter", until=r"http://\S+/m/(\S+)"))[1]
    await host.press("escape", "j")
    await host.fill(match, until=r"A lot decides who starts[\s\S]*Entry score: 750")
    assert (await ada.matches.get(match)).status == "waiting"
    await host.press("a", until="First to roll")
    await host.press("i", "pagedown", until=r"Five in a row .* 750")


async def test_a_penalty_and_a_bonus_are_shown_and_a_hint_tells_its_progress(terminal, player):
    ada = await player()
    state = await ada.matches.create("farkle", options={"turns": 4, "penalty": 500})
    screen = await terminal(ada, match=state.id)
    await screen.see("Farkle 4 turns each · turn 1")
    while state.table.round < 4:
        state = (await ada.matches.act(state, state.choices("roll")[0])).state
        if state.table.round == 3 and not state.table.dice:
            await screen.see(r"One more farkle costs 500")
    await screen.see(r"LAST ROUND[\s\S]*-500[\s\S]*Penalty: 500")

    state = await ada.matches.create("yatzy")
    await ada.matches.act(state, state.legal[0])
    screen = await terminal(ada, match=state.id)
    await screen.see(r"Upper bonus +0/63[\s\S]*h Hint")
    assert len(re.findall(r" \+\d+ *$", screen.text, re.MULTILINE)) == 15
    send = screen.client.http._send

    async def solving(request):
        raise from_problem({"code": "unavailable", "progress": 0.4})

    screen.client.http._send = solving
    await screen.press("h", until="40% done")
    screen.client.http._send = send
    await screen.see(r"Hint: .*\n Expected total: 2\d\d")
