"""The checker must fail when a fault is planted: in the evidence, or in the server itself."""

import json
from copy import deepcopy
from itertools import count

from sqlalchemy import update

from dicehall.api.socket.transport import SocketProtocol
from dicehall.storage.tables.matches import changes
from dicehall.storage.tables.online import ratings
from tests.faults.checker import CHECKS, check
from tests.faults.history import Update, gather
from tests.faults.trial import settled_problems
from tests.faults.workload import Workload


def a_roll(history):
    return next(move for move in history.moves if move.action["type"] == "roll")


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
}


async def test_each_check_fails_on_the_faults_planted_for_it(server):
    async with Workload(server.url, seed=1, tables=1) as workload:
        async with workload.running():
            pass
        assert await settled_problems(workload) == {}
        sound = workload.history, await gather(workload.history, workload.players)

        assert PLANTED.keys() == {each.__name__ for each in CHECKS}
        for name, plants in PLANTED.items():
            for plant in plants:
                evidence = deepcopy(sound)
                plant(*evidence)
                assert name in check(*evidence), plant.__name__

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
