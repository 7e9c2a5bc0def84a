"""What becomes of a tournament's match whose players do not come together."""

import pytest

from dicehall.games.verify import verify
from dicehall.matches.lifecycle import MatchEnded
from tests.support.tournaments import Cup
from tests.support.wire import ROLL, quick_move

DAY = 86_400
BY_POST = {"game": "poker_dice", "options": {}, "clock": {"turn_seconds": DAY}}


@pytest.fixture
def endings(server):
    heard = []
    server.hall.matches.listeners.after_commit(MatchEnded, lambda event, _: heard.append(event))
    return heard


def outcome(endings):
    return endings[0].winners, endings[0].no_shows, endings[0].unplayed


async def take_turn(player, match):
    await player.act(match, quick_move((await player.act(match, ROLL))["state"]))


@pytest.mark.parametrize(("format", "names"), [("swiss", "AB"), ("tables", "ABC")])
async def test_players_who_came_on_different_days_are_left_to_the_organiser(
    server, endings, format, names
):
    cup = await Cup.online(server, format, names, grace_seconds=7 * DAY, rounds=1)
    match = await cup.match("A")
    for name in "AB":
        await cup.players[name].state(match)
        await server.pass_time(4 * DAY)
    record = await server.nobody.get(f"/v1/matches/{match}/record")
    absent = [n for n, seat in enumerate(record["seats"]) if seat["name"] == "C"]
    assert outcome(endings) == ([], absent, True)
    verify(record)
    await server.pass_time(DAY)
    assert (await cup.pairing("A"))["result"] is None
    assert [(await cup.organiser.get(cup.entry(name)))["no_shows"] for name in "AB"] == [0, 0]


async def test_players_who_came_and_never_rolled_are_not_no_shows(server, endings):
    cup = await Cup.online(server, "swiss", "AB")
    match = await cup.match("A")
    for player in cup.players.values():
        await player.state(match)
    for _ in range(5):
        await server.pass_time(121)
    assert outcome(endings) == ([], [], True)


async def test_a_match_by_correspondence_needs_nobody_to_be_there_together(server, endings):
    cup = await Cup.online(server, "swiss", "AB", **BY_POST)
    match = await cup.match("A")
    for name in "ABA":
        await server.pass_time(DAY - 600)
        await take_turn(cup.players[name], match)
    assert "timed_out" not in [event["type"] for event in await server.nobody.events(match)]
    await server.pass_time(DAY + 1)
    timed_out = (await server.nobody.events(match))[-2]
    assert (timed_out["type"], timed_out["forfeit"], endings) == ("timed_out", False, [])


async def test_by_correspondence_a_no_show_has_had_one_whole_turn(server, endings):
    cup = await Cup.online(server, "swiss", "AB", **BY_POST)
    match = await cup.match("A")
    await server.pass_time(DAY / 2)
    await take_turn(cup.players["A"], match)
    await server.pass_time(DAY - 600)
    assert endings == []
    await server.pass_time(601)
    assert outcome(endings) == ([0], [1], False)


async def test_a_stalled_knockout_match_is_lost_and_not_played_again(server):
    cup = await Cup.online(server, "single_elimination", "AB", **{**BY_POST, "clock": None})
    match = await cup.match("A")
    await cup.players["B"].state(match)
    await take_turn(cup.players["A"], match)
    await server.pass_time(14 * DAY + 1)
    await cup.reaches(status="finished")
    pairing = await cup.pairing("A")
    assert (pairing["matches"], pairing["result"]["winners"]) == ([match], [cup.ids["A"]])
