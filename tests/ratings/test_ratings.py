import asyncio
from itertools import permutations

import pytest
from sqlalchemy import update

from dicehall.games import GAMES
from dicehall.ratings import current_ratings, recount, stored_ratings
from dicehall.storage.tables.online import rating_changes, ratings
from tests.support.online import all_rated, ban, beat, count, every_page, members
from tests.support.wire import OPEN, RESIGN, ROLL, play_out, start_match

both_databases = pytest.mark.both_databases


async def board(server, game="poker_dice", **query):
    return await every_page(server.nobody, f"/v1/leaderboards/{game}", "leaders", limit=2, **query)


def names(leaders):
    assert [leader["rank"] for leader in leaders] == list(range(1, len(leaders) + 1))
    return [leader["name"] for leader in leaders]


@both_databases
async def test_only_finished_rated_matches_count_and_each_game_has_its_own_rating(server):
    ada, bo = await members(server, "Ada", "Bo")
    first, second, third = await beat(ada, bo), await beat(bo, ada), await beat(ada, bo)
    await beat(bo, ada, "farkle")
    await beat(bo, ada, rated=False)
    await ada.act((await ada.create("poker_dice", [OPEN], rated=True))["id"], RESIGN)
    stored = await all_rated(server)

    profile = await server.nobody.get(f"/v1/accounts/{ada.id}")
    assert profile["stats"] == await ada.get("/v1/me/stats")
    poker, farkle = profile["ratings"]["poker_dice"], profile["ratings"]["farkle"]
    assert (poker["games"], poker["provisional"], round(farkle["rating"])) == (3, True, 1440)
    path = f"/v1/accounts/{ada.id}/ratings/poker_dice"
    history = await every_page(server.nobody, path, "history", limit=2)
    assert [change["match"] for change in history] == [third, second, first]
    assert [change["change"] > 0 for change in history] == [True, False, True]
    total = 1500 + sum(change["change"] for change in history)
    assert history[0]["rating"] == poker["rating"] == pytest.approx(total)
    seeds = await server.db.read(lambda conn: current_ratings(conn, "farkle", [bo.id, "nobody"]))
    assert seeds == {bo.id: stored[bo.id, "farkle"].rating}


async def test_a_table_of_three_is_rated_by_place_with_the_leaver_last(server):
    players = await members(server, "Ada", "Bo", "Cy")
    options = {"target": 1000, "entry": 0}
    match = await start_match(players, "farkle", rated=True, options=options)
    await players[0].act(match, RESIGN)
    state = await play_out(match, *players[1:])
    stored = await all_rated(server)
    after = [stored[player.id, "farkle"].rating for player in players]
    assert after[0] < min(1500, *after[1:])
    assert [n for n in range(3) if after[n] == max(after)] == state["result"]["winners"]


async def test_a_draw_is_rated_and_shown_as_one(server):
    ada, bo = await members(server, "Ada", "Bo")
    match = await start_match([ada, bo], rated=True)
    await ada.act(match, ROLL)
    await server.hall.matches.rule(match, [0, 1])
    assert {(s.rating, s.games) for s in (await all_rated(server)).values()} == {(1500, 1)}
    record = (await server.nobody.get(f"/v1/accounts/{ada.id}/versus/{bo.id}"))["games"]
    assert record["poker_dice"] == {"wins": 0, "losses": 0, "draws": 1}


@both_databases
async def test_a_board_ranks_the_established_first_and_keeps_bots_apart(server):
    ada, bo, cy, di, ed = await members(server, "Ada", "Bo", "Cy", "Di", "Ed")
    await beat(cy, di), await beat(cy, ed)
    await all_rated(server)
    assert names(await board(server)) == ["Cy", "Ed", "Di"]
    others = await members(server, "Fay", "Gus", "Hal", "Ivy")
    for other in others:
        await beat(ada, other), await beat(other, bo)
        await all_rated(server)
        await server.hall.deletions.delete(other.id)
    for _ in range(6):
        await beat(ada, bo)
    await all_rated(server)
    leaders = await board(server)
    assert names(leaders) == ["Ada", "Bo", "Cy", "Ed", "Di"]
    assert [leader["provisional"] for leader in leaders] == [False, False, True, True, True]

    await cy.patch("/v1/me", {"bot": True})
    await ban(server, ada)
    await server.hall.deletions.delete(di.id)
    assert names(await board(server)) == ["Bo", "Ed"]
    assert names(await board(server, bots=True)) == ["Cy"]
    await beat(cy, ed, "farkle")
    await all_rated(server)
    assert names(await board(server, "farkle", bots=True)) == ["Cy"]


@both_databases
async def test_a_profile_shows_public_and_rated_matches_but_never_private_ones(server):
    ada, bo = await members(server, "Ada", "Bo")
    shown = [
        await beat(ada, bo),
        await beat(bo, ada, rated=False, visibility="public"),
        await beat(ada, bo, "farkle"),
    ]
    await beat(ada, bo, rated=False)
    invitation = [{"kind": "invite", "account_id": bo.id}]
    private = (await ada.create("poker_dice", invitation, rated=True, visibility="private"))["id"]
    await bo.join(private), await bo.act(private, RESIGN)
    await start_match([ada, bo], visibility="public")

    path = f"/v1/accounts/{ada.id}/matches"
    history = await every_page(server.nobody, path, "matches", limit=2)
    assert history == [await ada.state(match) for match in shown[::-1]]
    assert (await server.nobody.get(path, game="farkle"))["matches"] == history[:1]
    versus = f"/v1/accounts/{ada.id}/versus/{bo.id}"
    assert (await server.nobody.get(versus))["games"] == {
        **{game: {"wins": 0, "losses": 0, "draws": 0} for game in GAMES},
        "poker_dice": {"wins": 1, "losses": 1, "draws": 0},
        "farkle": {"wins": 1, "losses": 0, "draws": 0},
    }
    assert (await bo.get(versus))["games"]["poker_dice"] == {"wins": 3, "losses": 1, "draws": 0}


@both_databases
async def test_players_are_found_by_name_and_bad_requests_are_refused(server):
    zoe, anyone = await server.guest("Zoë"), server.nobody
    assert await anyone.get("/v1/accounts", name="ZOE\u0308") == {"accounts": [zoe.account]}
    assert await anyone.get("/v1/accounts", name="Zo%") == {"accounts": []}
    hers = f"/v1/accounts/{zoe.id}"
    unknown = ["/v1/accounts/x", "/v1/accounts/x/matches", "/v1/accounts/x/ratings/farkle"]
    for path in [*unknown, f"{hers}/ratings/chess", f"{hers}/versus/x", "/v1/leaderboards/chess"]:
        assert await anyone.refused("GET", path) == (404, "not_found")
    malformed = ["/v1/accounts", "/v1/accounts?name=a%00", "/v1/leaderboards/farkle?cursor=x"]
    for path in [*malformed, f"{hers}/ratings/farkle?cursor={'9' * 19}"]:
        assert await anyone.refused("GET", path) == (422, "invalid_request")
    assert (await anyone.get(f"{hers}/ratings/farkle", cursor="9" * 18))["history"] == []


async def test_a_match_that_ends_just_before_a_stop_is_rated_once_after_it(server):
    ada, bo = await members(server, "Ada", "Bo")
    await server.hall.core.jobs.close()
    await beat(ada, bo)
    stored, recounted = await server.db.read(lambda conn: (stored_ratings(conn), recount(conn)))
    assert (len(stored), len(recounted)) == (0, 2)
    await server.restart()
    assert [skill.games for skill in (await all_rated(server)).values()] == [1, 1]

    await server.db.write(lambda conn: conn.execute(update(ratings).values(rating=1)).close())
    assert await server.db.read(recount) == recounted


async def test_matches_that_share_players_and_end_at_once_on_two_nodes_each_count_once(nodes):
    players = await members(nodes[0], "Ada", "Bo", "Cy", "Di")
    pairs = list(permutations(players, 2))
    started = [await start_match(pair, rated=True) for pair in pairs]
    for (first, _), match in zip(pairs, started, strict=True):
        await first.act(match, ROLL)
    losers = [loser.on(nodes[n % 2]) for n, (_, loser) in enumerate(pairs)]
    await asyncio.gather(*(p.act(match, RESIGN) for p, match in zip(losers, started, strict=True)))
    await asyncio.gather(*(node.settle() for node in nodes))
    assert [skill.games for skill in (await all_rated(nodes[0])).values()] == [6] * 4
    assert await count(nodes[0], rating_changes) == 24
