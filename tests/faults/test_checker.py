"""The checker must fail when a fault is planted: in the evidence, or in the server itself."""

import json
import pickle
from copy import deepcopy
from itertools import count

import pytest
from sqlalchemy import update

from dicehall.api.socket.transport import SocketProtocol
from dicehall.storage.tables.matches import changes
from dicehall.storage.tables.online import ratings
from tests.faults.checker import CHECKS, check
from tests.faults.history import Post, Update, WrongClocks
from tests.faults.trial import settled, settled_problems
from tests.faults.workload import Workload
from tests.support.receivers import LOOPBACK


@pytest.fixture
async def server(serve):
    """It packs no log, so that a test can damage a row of one."""
    return await serve(webhook_networks=LOOPBACK, pack_after_seconds=10**6)


def a_roll(history):
    return next(m for m in history.moves if m.action["type"] == "roll" and m.match in history.salts)


def a_long_link(history):
    return max((link for links in history.traffic.values() for link in links), key=len)


def a_push(history):
    """The position, in the longest link, of an update in the middle of it."""
    link = a_long_link(history)
    full = [n for n, item in enumerate(link) if isinstance(item, Update) and item.events]
    return link, full[len(full) // 2]


def lose_an_acknowledged_move(history, outcome):
    move = a_roll(history)
    del outcome.records[move.match]["events"][move.seq :]


def roll_again_for_a_resent_move(history, outcome):
    twin = deepcopy(a_roll(history))
    twin.events[0]["dice"][0] = twin.events[0]["dice"][0] % 6 + 1
    history.moves.append(twin)


def apply_a_move_twice(history, outcome):
    move = a_roll(history)
    log = outcome.records[move.match]["events"]
    log.append({**log[move.seq], "seq": len(log) + 1})


def create_a_match_twice(history, outcome):
    next(iter(outcome.seated.values())).add("a twin")


def skip_a_push(history, outcome):
    link, at = a_push(history)
    del link[at]


def repeat_a_push(history, outcome):
    link, at = a_push(history)
    link.insert(at, link[at])


def swap_two_pushes(history, outcome):
    link, at = a_push(history)
    link.append(link.pop(at))


def lose_the_last_push(history, outcome):
    link = a_long_link(history)
    while not link.pop().events:
        pass


def push_what_was_never_committed(history, outcome):
    link, at = a_push(history)
    link[at].events[0]["seat"] = 9


def steer_a_die(history, outcome):
    move = a_roll(history)
    dice = outcome.records[move.match]["events"][move.seq]["dice"]
    dice[0] = dice[0] % 6 + 1


def swap_the_commitment(history, outcome):
    history.commitments[a_roll(history).match] = "0" * 64


def rate_a_match_twice(history, outcome):
    next(iter(outcome.ratings.values()))["games"] += 1


def leave_a_player_unrated(history, outcome):
    outcome.ratings.popitem()


def event(outcome, *formats):
    return next(
        held
        for held in outcome.tournaments.values()
        if tuple(stage["format"] for stage in held["state"]["stages"]) == formats
    )


def count_a_result_twice(history, outcome):
    event(outcome, "swiss")["standings"][0]["points"] += 1


def pair_a_round_twice(history, outcome):
    pairings = event(outcome, "swiss")["pairings"]
    pairings.append(pairings[0])


def count_an_arena_result_twice(history, outcome):
    event(outcome, "arena")["first_stage"][0]["points"] += 1


def cut_in_the_wrong_place(history, outcome):
    event(outcome, "swiss", "single_elimination")["first_stage"].reverse()


def count_a_match_twice(history, outcome):
    next(iter(outcome.profiles.values()))["stats"]["poker_dice"]["played"] += 1


def time_out_early(history, outcome, short_by=1):
    move = next(move for move in history.moves if outcome.states[move.match]["clock"])
    turn = outcome.states[move.match]["clock"]["turn_seconds"]
    history.time_outs[move.match, move.seq + 1, 1 - move.seat] = move.sent_at + turn - short_by
    return move.sent_at


def time_out_earlier_than_a_skew_explains(history, outcome):
    began = time_out_early(history, outcome, short_by=4)
    history.wrong_clocks.append(WrongClocks(began, began + 1, cost=3))


def a_deal(history, outcome):
    """What its players were told, what is stored, and an attempt that was played out."""
    deal, told = next(iter(history.deals.items()))
    return told, outcome.deals[deal], outcome.deals[deal]["table"][0][0]


def give_two_tabs_an_attempt_each(history, outcome):
    next(iter(a_deal(history, outcome)[0].attempts.values())).add("a twin")


def store_a_second_attempt(history, outcome):
    twin = {**outcome.states[a_deal(history, outcome)[2]], "id": "a twin", "status": "abandoned"}
    outcome.states["a twin"] = twin


def count_an_attempt_twice(history, outcome):
    a_deal(history, outcome)[1]["attempts"] += 1


def drop_an_attempt_from_the_table(history, outcome):
    a_deal(history, outcome)[1]["table"].pop()


def deal_one_player_another_die(history, outcome):
    log = outcome.records[a_deal(history, outcome)[2]]["events"]
    dice = [event for event in log if event["type"] == "rolled"][-1]["dice"]
    dice[0] = dice[0] % 6 + 1


def never_show_the_secret(history, outcome):
    a_deal(history, outcome)[1]["secret"] = None


def show_the_secret_early(history, outcome):
    told, _, match = a_deal(history, outcome)
    told.shown_while_open.append(str(outcome.records[match]))


def unseal_an_attempt_early(history, outcome):
    told, _, match = a_deal(history, outcome)
    told.opened_by_others.append(match)


def a_post(history, kind):
    return next(post for post in history.posts if post.body["type"] == kind)


def lose_a_notices_post(history, outcome, kind="match_ready"):
    lost = a_post(history, kind).id
    history.posts = [post for post in history.posts if post.id != lost]


def lose_a_tournaments_post(history, outcome):
    lose_a_notices_post(history, outcome, "pairing_decided")


def post_a_result_that_was_rolled_back(history, outcome):
    post = deepcopy(a_post(history, "pairing_decided"))
    post.body["data"]["pairing"]["result"]["winners"] = ["the loser"]
    history.posts.append(post)


def post_of_a_match_that_was_rolled_back(history, outcome):
    del outcome.states[a_post(history, "match_ready").body["data"]["match"]]


def post_again_with_a_new_id(history, outcome):
    first = history.posts[0]
    history.posts.append(Post(first.owner, "another id", first.body))


def use_one_id_for_two_posts(history, outcome):
    a_post(history, "match_ready").id = a_post(history, "round_started").id


PLANTED = {
    "acknowledged_moves_are_in_the_log": [lose_an_acknowledged_move, roll_again_for_a_resent_move],
    "nothing_happened_twice": [apply_a_move_twice, create_a_match_twice],
    "subscribers_saw_the_log_in_order": [
        skip_a_push,
        repeat_a_push,
        swap_two_pushes,
        lose_the_last_push,
    ],
    "nobody_saw_what_is_not_in_the_log": [push_what_was_never_committed],
    "records_verify": [steer_a_die, swap_the_commitment],
    "ratings_equal_a_recount": [rate_a_match_twice, leave_a_player_unrated],
    "totals_equal_a_recount": [count_a_match_twice],
    "standings_equal_a_recount": [
        count_a_result_twice,
        pair_a_round_twice,
        count_an_arena_result_twice,
        cut_in_the_wrong_place,
    ],
    "no_turn_was_cut_short": [time_out_early, time_out_earlier_than_a_skew_explains],
    "each_player_has_one_attempt": [
        give_two_tabs_an_attempt_each,
        store_a_second_attempt,
        count_an_attempt_twice,
        drop_an_attempt_from_the_table,
    ],
    "attempts_had_the_same_dice": [deal_one_player_another_die, never_show_the_secret],
    "deals_were_secret_until_they_closed": [show_the_secret_early, unseal_an_attempt_early],
    "due_deliveries_arrived": [lose_a_notices_post, lose_a_tournaments_post],
    "only_what_was_committed_was_delivered": [
        post_a_result_that_was_rolled_back,
        post_of_a_match_that_was_rolled_back,
    ],
    "deliveries_kept_their_ids": [post_again_with_a_new_id, use_one_id_for_two_posts],
}


async def test_each_check_fails_on_the_faults_planted_for_it(server):
    async with Workload(server.url, seed=1, tables=1) as workload:
        async with workload.running():
            pass
        sound = workload.history, await settled(workload)
        assert check(*sound) == {}

        assert PLANTED.keys() == {each.__name__ for each in CHECKS}
        for each in CHECKS:
            for plant in PLANTED[each.__name__]:
                evidence = pickle.loads(pickle.dumps(sound))  # a quick deep copy
                plant(*evidence)
                assert check(*evidence, [each]), plant.__name__

        move = a_roll(workload.history)
        await server.db.write(lambda conn: _damage(conn, move, sound[1]))
        await server.restart()
        assert (await settled_problems(workload, 0)).keys() >= {
            "acknowledged_moves_are_in_the_log",
            "nobody_saw_what_is_not_in_the_log",
            "records_verify",
            "ratings_equal_a_recount",
        }


def _damage(conn, move, outcome):
    """Make the database itself differ from what was acknowledged."""
    roll = outcome.records[move.match]["events"][move.seq]
    other = {**roll, "dice": [*roll["dice"][1:], roll["dice"][0]], "salt": "other"}
    row = (changes.c.match_id == move.match) & (changes.c.first_seq == roll["seq"])
    conn.execute(update(changes).where(row).values(events=json.dumps([other])))
    conn.execute(update(ratings).values(rating=ratings.c.rating + 1))


async def test_a_server_that_skips_or_repeats_pushes_is_caught_though_the_sdk_hides_it(
    server, monkeypatch
):
    send, pushes = SocketProtocol.send, count()

    def unreliably(link, payload):
        message = json.loads(payload)
        copies = 1
        # Only to the spectator, and never the end, so that every match still finishes.
        if message["type"] == "update" and link._session.account_id is None:
            copies = 1 if message["state"]["result"] else {3: 0, 5: 2}.get(next(pushes) % 7, 1)
        for _ in range(copies):
            send(link, payload)

    monkeypatch.setattr(SocketProtocol, "send", unreliably)
    async with Workload(server.url, seed=1, tables=1) as workload:
        async with workload.running():
            pass
        assert list(await settled_problems(workload)) == ["subscribers_saw_the_log_in_order"]
