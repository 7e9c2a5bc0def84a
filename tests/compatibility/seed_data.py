"""What is added to a release's database after the tour: above all, things left half done."""

from tests.support.wire import OPEN, ROLL, eventually, play_out, quick_move, start_match

_SHORT_FARKLE = {"table": "doubling", "target": 1500, "entry": 350}


async def add_seed_data(server, tour):
    """Gives the tokens and ids that a later version needs in order to carry on."""
    ada, bo = tour.ada, tour.bo
    guest, by_token = await server.guest("Zoë 骰子"), await ada.with_scopes("play")
    await bo.put(f"/v1/me/blocks/{guest.id}")
    await bo.get("/v1/me/blocks")
    ended = {
        "poker_dice-rated": tour.finished,
        "poker_dice-roster": await _beat_the_roster(ada),
        "farkle-bot": await _farkle_against_a_bot(guest),
        "farkle-timed-out": await _time_out(server, ada, guest),
    }
    playing = [
        await start_match([ada, bo], "poker_dice", rated=True, clock={"turn_seconds": 86_400}),
        await _private_farkle(guest, ada),
        (await guest.create("poker_dice", [{"kind": "roster"}]))["id"],
    ]
    for match, first in zip(playing, (ada, guest, guest), strict=True):
        await first.act(match, {**ROLL, "salt": "kept"})
        await first.events(match)
        await first.state(match)
    waiting = (await bo.create("farkle", [OPEN], options=_SHORT_FARKLE, visibility="public"))["id"]
    await bo.state(waiting)
    for match in ended.values():
        await ada.events(match)
    return {
        "players": [{"token": p.token, "account": p.account} for p in (by_token, bo, guest)],
        "ended": ended,
        "playing": playing,
        "waiting": waiting,
        "tournament": await _knockout_under_way(ada, bo, guest),
    }


async def _beat_the_roster(player):
    """Chase the commonest face, until a game is good enough to be recorded."""

    def choose(state):
        dice, moves = state["table"]["dice"], state["legal"]
        if not dice or not state["table"]["rolls_left"] or len(set(dice)) == 1:
            return quick_move(state)
        if max(entry.get("points", 0) for entry in moves) >= 25:
            return quick_move(state)
        face = max(dice, key=lambda die: (dice.count(die), die))
        return {**ROLL, "hold": [place for place, die in enumerate(dice) if die == face]}

    while True:
        match = (await player.create("poker_dice", [{"kind": "roster"}]))["id"]
        if (state := await play_out(match, player, choose=choose))["roster_replaced"]:
            await player.get(f"/v1/me/roster/{state['seats'][1]['slot']}")
            return match


async def _farkle_against_a_bot(player):
    bot = {"kind": "bot", "level": "casual"}
    match = (await player.create("farkle", [bot], options=_SHORT_FARKLE))["id"]
    await play_out(match, player)
    return match


async def _private_farkle(host, friend):
    seat = {"kind": "invite", "account_id": friend.id}
    made = await host.create(
        "farkle", [seat], options=_SHORT_FARKLE, visibility="private", first_seat=0
    )
    return (await friend.join(made["id"]))["id"]


async def _time_out(server, *players):
    match = await start_match(players, "farkle", clock={"turn_seconds": 5})
    await players[0].act(match, {**ROLL, "salt": "once"})

    async def ended():
        await server.pass_time(6)
        return (await players[0].state(match))["result"]

    await eventually(ended)
    return match


async def _knockout_under_way(organiser, *players):
    settings = {"name": "Winter cup", "game": "farkle", "format": "single_elimination"}
    made = await organiser.post(
        "/v1/tournaments", {**settings, "options": _SHORT_FARKLE, "clock": None}
    )
    cup = f"/v1/tournaments/{made['id']}"
    for player in (organiser, *players):
        await player.post(f"{cup}/entries")
    await organiser.post(f"{cup}/start")

    async def has_a_match():
        return (await players[-1].get(f"{cup}/me"))["match"]

    await eventually(has_a_match)
    for part in ("", "/entries", "/pairings", "/bracket", "/standings"):
        await organiser.get(f"{cup}{part}")
    return made["id"]
