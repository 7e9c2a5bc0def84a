"""A rating can be neither dodged nor made out of nothing."""

import pytest
from sqlalchemy import MetaData, insert, select

from dicehall.games.audit import Fault
from dicehall.games.verify import verify
from dicehall.settings import Settings
from dicehall.storage import open_database, schema
from dicehall.storage.tables.online import ratings
from tests.support.online import all_rated, beat, members
from tests.support.wire import OPEN, RESIGN, ROLL, start_match

FORTNIGHT = 14 * 86_400 + 1


async def profile(player):
    return await player.site.nobody.get(f"/v1/accounts/{player.id}")


async def test_the_seat_that_stalls_a_rated_match_loses_once_dice_have_been_rolled(server):
    ada, bo, cy = await members(server, "Ada", "Bo", "Cy")
    stalled, untouched = [await start_match([ada, bo], rated=True) for _ in range(2)]
    of_three = await start_match([ada, bo, cy], rated=True)
    await ada.act(stalled, ROLL), await ada.act(of_three, ROLL)
    await server.pass_time(FORTNIGHT)

    assert (await ada.state(stalled))["result"] == {"winners": [1], "reason": "timed_out"}
    assert (await ada.state(untouched))["result"] == {"winners": [], "reason": "expired"}
    state = await ada.state(of_three)
    assert (state["turn"], [seat["left"] for seat in state["seats"]]) == (1, [True, False, False])
    stored = await all_rated(server)
    assert [round(stored[each.id, "poker_dice"].rating) for each in (ada, bo)] == [1440, 1560]

    record = await ada.get(f"/v1/matches/{stalled}/record")
    verify(record)
    kept = [event for event in record["events"] if event["type"] != "rolled"]
    record["events"] = [{**event, "seq": seq} for seq, event in enumerate(kept, 1)]
    with pytest.raises(Fault, match="nobody had rolled"):
        verify(record)


async def test_a_match_with_no_roll_is_not_rated(server):
    ada, bo = await members(server, "Ada", "Bo")
    await bo.act(await start_match([ada, bo], rated=True), RESIGN)
    assert await all_rated(server) == {}


async def test_a_rating_is_provisional_until_five_different_opponents(server):
    ada, *others = await members(server, "Ada", "Bo", "Cy", "Di", "Ed", "Fay")
    provisional = []
    for opponents in ([others[0]] * 7 + others[1:4], others[4:]):
        for opponent in opponents:
            await beat(ada, opponent)
        await all_rated(server)
        rating = (await profile(ada))["ratings"]["poker_dice"]
        provisional.append((rating["games"], rating["provisional"]))
    assert provisional == [(10, True), (11, False)]


@pytest.mark.both_databases
async def test_a_profile_says_how_many_matches_it_hides(server):
    ada, bo = await members(server, "Ada", "Bo")
    await beat(ada, bo), await beat(ada, bo, rated=False)
    invitation = [{"kind": "invite", "account_id": bo.id}]
    fields = {"rated": True, "visibility": "private", "first_seat": 0}
    private = (await ada.create("poker_dice", invitation, **fields))["id"]
    await bo.join(private), await ada.act(private, ROLL), await bo.act(private, RESIGN)
    await all_rated(server)
    shown = await profile(ada)
    assert (shown["hidden_matches"], shown["hidden_rated_matches"]) == (2, 1)


@pytest.mark.parametrize("first_seat", [0, 2, None])
async def test_the_lobby_the_invitation_and_the_waiting_room_say_who_starts(server, first_seat):
    ada, bo = await members(server, "Ada", "Bo")
    watcher = await bo.socket()
    await watcher.ask("watch", topic="lobby")
    seats = [{"kind": "invite", "account_id": bo.id}, OPEN]
    made = await ada.create("farkle", seats, rated=True, visibility="public", first_seat=first_seat)
    views = [
        await bo.state(made["id"]),
        (await watcher.next("lobby"))["summary"],
        *(await bo.get("/v1/lobby"))["matches"],
        *(await bo.get("/v1/me/invitations"))["matches"],
    ]
    assert [view["first_seat"] for view in views] == [first_seat] * 4


async def test_an_upgrade_keeps_established_ratings_and_counts_the_others_opponents(tmp_path):
    def upgrade(conn):
        schema.upgrade(conn, "0003")
        old = MetaData()
        old.reflect(conn)
        for who, games in (("a", 12), ("b", 2), ("c", 1)):
            flags = {"guest": False, "bot": False, "banned": False}
            conn.execute(insert(old.tables["accounts"]), {"id": who, "created_at": 0, **flags})
            skill = {"rating": 1600, "deviation": 90, "games": games, "standing": 7, "serial": 1}
            row = {"account_id": who, "game": "farkle", "bot": False, **skill}
            conn.execute(insert(old.tables["ratings"]), row)
        for serial, players in enumerate(["ab", "abc"]):
            change = {"game": "farkle", "serial": serial, "match_id": players, "at": 0}
            rows = [{"account_id": who, "before": 0, "after": 0, **change} for who in players]
            conn.execute(insert(old.tables["rating_changes"]), rows)
        schema.upgrade(conn)
        return conn.execute(select(ratings).order_by(ratings.c.account_id)).all()

    db = open_database(Settings(database=f"sqlite:///{tmp_path}/old.db"))
    rows = await db.write(upgrade)
    await db.close()
    found = [(row.established, sorted(row.opponents.split())) for row in rows]
    assert found == [(True, []), (False, ["a", "c"]), (False, ["a", "b"])]
    assert {(row.rating, row.standing) for row in rows} == {(1600, 7)}
