"""One test of random play for every game, through the interface alone."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicehall.games import GAMES
from dicehall.games.base import Action, IllegalAction
from dicehall.games.replay import steps
from dicehall.games.verify import verify
from dicehall.matches.model import Match
from tests.support.records import random_changes, record_of

HOLDS = [hold for size in range(7) for hold in combinations(range(6), size)]
EVERY_ACTION = [Action(kind, hold) for kind in ("roll", "bank") for hold in HOLDS]
EVERY_ACTION += [Action("score", category=box) for g in GAMES.values() for box in g.box_ids]


def allowed(game, state, action):
    try:
        game.check(state, action)
    except IllegalAction:
        return False
    return True


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(st.integers(1, 6), st.integers(0, 10**6), st.sampled_from([0, 0.05, 0.6]))
def test_a_random_match_ends_and_its_log_replays_and_verifies(game, seats, seed, mishaps):
    changes = list(random_changes(game, seats, seed, mishaps))
    replayed = Match.blank(changes[0].match.setup)
    for match, events in changes:
        replayed = replayed.after_all(events, match.changed_at)
        assert replayed == match
        assert match.turn not in match.play.left
    record = record_of(changes)
    assert list(steps(record["events"]))[-1].after == replayed.play
    assert verify(record).totals == replayed.play.totals
    assert not set(replayed.result["winners"]) & replayed.play.left


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@settings(max_examples=5)
@given(st.integers(0, 10**6))
def test_legal_lists_exactly_what_the_rules_allow(game, seed):
    for match, _ in random_changes(game.id, 2, seed):
        if match.ended:
            assert game.legal(match.play) == []
            continue
        legal = game.legal(match.play)
        offered = {Action.from_wire(entry["action"]) for entry in legal}
        if any(entry.get("any_hold") for entry in legal):
            on_table = set(range(game.dice))
            offered |= {Action("roll", hold) for hold in HOLDS if set(hold) < on_table}
        assert offered == {action for action in EVERY_ACTION if allowed(game, match.play, action)}
