"""Matches played through the terminal client, against a real server."""

import asyncio
import json
import re

import pytest

from dicehall_client import Action, load_bot
from tests.support.sdk import EXAMPLE_BOT, SHORT_FARKLE, hasty
from tests.support.servers import FixedChance
from tests.support.wire import eventually


@pytest.fixture
async def server(serve):
    return await serve(chance=FixedChance())


async def rolled(client, state, salt="abc"):
    """Seat 0's first roll, which with this salt and the fixed secret starts 3 2 2 2 3 2."""
    return (await client.matches.act(state, {"type": "roll", "salt": salt})).state


async def test_two_people_meet_by_link_and_play_both_games(terminal, player):
    ada, bob = await terminal(), await terminal(await player("Bob"))
    await ada.see("Play as a guest")
    await ada.press("g")
    await ada.fill("Ada", until="Play a friend")

    await ada.press("f", until="Who may join")
    link = (await ada.press("enter", until=r"http://\S+/m/\S+"))[0]
    await ada.see("works only on this machine")
    await bob.press("j")
    await bob.fill(link, until="round 1 of 13")
    await asyncio.gather(ada.play_to_the_end(), bob.play_to_the_end())
    [poker] = await bob.client.matches.mine("finished")
    await bob.see(rf"Ada +{poker.seats[0].total}\b.*\n.*Bob +{poker.seats[1].total}\b")

    for screen in (ada, bob):
        await screen.press("q", until="Play a friend")
    await ada.press("f", until="Who may join")
    await ada.press("right", until="Target")
    await ada.press(*["down"] * 9)
    link = (await ada.fill("1,000", until=r"http://\S+/m/(\S+)"))[1]
    await bob.press("j")
    await bob.fill(link, until=r"Farkle to 1,000[\s\S]*Target: 1,000 \(usually: 10,000\)")
    await bob.press("a")
    await asyncio.gather(ada.play_to_the_end(), bob.play_to_the_end())
    farkle = await bob.client.matches.get(link)
    assert (poker.result.reason, farkle.result.reason) == ("completed", "completed")

    await ada.press("r", until=r"Bob \(invited\)")
    await bob.see("offered a rematch")
    await bob.press("r", until="First to roll")
    await ada.see("First to roll")


async def test_a_game_over_150_is_in_the_roster_after_a_restart(server, terminal, player):
    cy, example = await player("Cy"), load_bot(str(EXAMPLE_BOT))
    state = await rolled(cy, await cy.matches.create("poker_dice", ["roster"]))
    while (state := await cy.matches.get(state.id)).table.round < 13:
        if state.turn == 0:
            await cy.matches.act(state, example(state))
    assert state.seats[0].total > 150

    first = await terminal(cy, profile="cy")
    await first.see(r"Your matches.*\n.* turn +Poker Dice +v Recording 1")
    await first.press("enter")
    await first.play_to_the_end()
    await first.see("now stands in the roster, as recording 1")
    total = (await cy.matches.get(state.id)).seats[0].total
    await first.press("q", until="Statistics")
    await first.press("s", until=rf"Played +1 +1[\s\S]*Best total +{total} +{total}")
    await first.close()

    await server.restart()
    second = await terminal(profile="cy")
    await second.see("Statistics")
    await second.press("s", until=rf"Played +0 +1[\s\S]*Best total +0 +{total}")
    await second.press("escape", until="Look up")
    await second.press("r", until=rf"1 +{total} +your game +Recording 1: {total} points")
    await second.see("3 2 2 2 3")
    await second.press("d", until="Put the starter game back as recording 1")
    await second.press("y", until=r" 1 +\d+ +starter")


async def test_poker_dice_previews_holds_and_refusals(terminal, player):
    ada = await player()
    state = await rolled(ada, await ada.matches.create("poker_dice", ["roster"]))
    screen = await terminal(ada, match=state.id, pace=0.02)
    await screen.see(r"Twos +\+6[\s\S]*▸ Full house +\+25[\s\S]*Chance +\+12")
    await screen.press(*"12345", "space", until="Every die is held")
    await screen.pilot.click("#dice", offset=(3, 2))
    await screen.press("5", "space", until="You kept 2 2 2, rolled")
    await screen.press("space", until="No rolls left: choose")
    await screen.press("space", until="No rolls left: press enter")
    await screen.pilot.click("#side", offset=(5, 3))
    await screen.see("▸ Twos")
    await screen.press("down", "enter", until=r"Recording 1 scored \d+ in")
    assert list((await ada.matches.get(state.id)).table.sheets[0]) == ["threes"]


async def test_farkle_previews_holds_and_refusals(terminal, player):
    ada = await player()
    state = await rolled(ada, await ada.matches.create("farkle", ["casual"]))
    screen = await terminal(ada, match=state.id)
    await screen.see(r"2 2 2 2 3 3 +\+1,500[\s\S]*2 2 2 2 +\+1,000[\s\S]*2 2 2 +\+200")
    await screen.press("i", until=r"Rules of Farkle[\s\S]*1,000[\s\S]*esc Close")
    await screen.press("escape", "question_mark", until=r"is a farkle[\s\S]*esc Close")
    await screen.press("escape", until="Set aside dice that score")
    await screen.press("space", until="First set aside")
    await screen.press("1", until="Not all of those dice score")
    await screen.press("1", "2", "3", "4", until=r"Roll 3 dice\. A first bank needs 500")
    await screen.press("b", "down", until="Hot dice! Roll them all, or bank 1,500")
    await screen.press("b", until=r"You +1,500")


async def test_the_computer_s_turn_is_shown_a_step_at_a_time_and_can_be_skipped(terminal, player):
    ada = await player()
    state = await rolled(ada, await ada.matches.create("poker_dice", ["roster"]))
    screen = await terminal(ada, match=state.id, pace=600)
    await screen.see("enter Fill")
    await screen.press("enter", until="Recording 1 to play")

    async def computer_is_done():
        return (await ada.matches.get(state.id)).table.round == 2

    await eventually(computer_is_done)
    assert "Recording 1 scored" not in screen.text
    await screen.press("space", until=r"Your turn[\s\S]*Recording 1 scored")
    assert (await ada.matches.get(state.id)).table.dice == []


async def test_a_hint_and_the_costliest_decisions_against_the_computer(terminal, player, tmp_path):
    ada = await player()
    state = await rolled(ada, await ada.matches.create("poker_dice", ["roster"]))
    screen = await terminal(ada, match=state.id, analysis=True)
    await screen.see("h Hint")
    await screen.press("h")
    await screen.see(r"Hint: fill Full house\..*\n Chance of winning: \d+% \(an estimate\)")

    await ada.play(state.id, lambda state: (state.choices("score") or state.legal)[-1])
    await screen.see("Your costliest decisions, in winning chances", 120)
    analysis = await ada.matches.analysis(state.id)
    losses = sorted(made.judgement.loss for made in analysis.decisions if made.seat == 0)
    assert re.findall(r"-([\d.]+%)  [\d ]+You: ", screen.text) == [
        f"{x:.1%}" for x in losses[:-4:-1]
    ]
    assert f"{analysis.seats[0].luck:+.1f}" in screen.text
    assert screen.text.count("Best: ") == 3

    await screen.press("v", until="dicehall verify")
    assert json.loads((tmp_path / f"match-{state.id}.json").read_text())["secret"]
    assert screen.session.exit_lines[0].endswith(f"--commitment {state.commitment}")


async def test_there_is_no_hint_against_a_person(terminal, player):
    ada, bob = await player(), await player()
    state = await ada.matches.create("poker_dice", ["open", "casual"], first_seat=0)
    await rolled(ada, await bob.matches.join(state.id))
    screen = await terminal(ada, match=state.id)
    await screen.see("enter Fill")
    assert "Hint" not in screen.text
    await screen.press("h", until="Hints are for matches against the computer")


async def test_the_table_outlasts_a_restart_and_sends_the_move_made_meanwhile(
    server, terminal, player
):
    ada = await player()
    screen = await terminal(ada, match=(await ada.matches.create("poker_dice")).id)
    await screen.see("Press space")
    await server.stop()
    await screen.see("Reconnecting")
    await screen.press("space", "space", "space")
    await server.start()
    await screen.see("2 rolls left")
    await eventually(lambda: "Reconnecting" not in screen.text)
    [state] = await ada.matches.mine()
    assert state.table.rolls_left == 2


async def test_the_clock_a_time_out_and_resigning_are_shown(server, terminal, player):
    ada, bob = await player(), await player("Bob")
    state = await ada.matches.create(
        "farkle", ["open"], options=SHORT_FARKLE, turn_seconds=300, first_seat=1
    )
    await bob.matches.act(await bob.matches.join(state.id), Action.roll())
    screen = await terminal(ada, match=state.id)
    await screen.see(r"5:00 a turn +[45]:\d\d")
    await server.pass_time(301)
    await screen.see("ran out of time")
    await screen.press("x", until="Resign this match")
    await screen.press("n", until="First to roll|rolled")
    assert not (await ada.matches.get(state.id)).over
    await screen.press("x", until="Resign this match")
    await screen.press("y", until="Bob wins by resignation")


@pytest.mark.parametrize(("game", "bots"), [("poker_dice", 5), ("farkle", 7)])
async def test_a_full_table_fits_the_screen(terminal, player, game, bots):
    ada = await player()
    options = SHORT_FARKLE if game == "farkle" else {}
    state = await ada.matches.create(game, ["casual"] * bots, options=options)
    state = await ada.play(state.id, hasty)
    screen = await terminal(ada, match=state.id)
    await screen.see("Save the record")
    await screen.press("escape", until="s Summary")
    await screen.see(f"#{bots + 1}|Casual bot {bots + 1} ")
    await screen.see(r"[\s\S]*".join(rf" {seat.total:,}\b" for seat in state.seats))
