import hashlib
import json

from dicehall import roster
from dicehall.games.poker_dice import POKER_DICE
from dicehall.roster.starters import starter_games


def test_each_starter_is_a_legal_game_worth_its_total():
    for turns in starter_games():
        state = POKER_DICE.start(POKER_DICE.options(), 1, 0)
        events = []
        while state.turn is not None:
            action, thrown = roster.next_move(turns, state)
            assert POKER_DICE.check(state, action) == len(thrown)
            state, event = POKER_DICE.apply(state, action, thrown)
            events.append(event)
        assert roster.record_turns(events, 0) == turns
        assert state.totals == (roster.total(turns),)


def test_the_thirteen_vary_in_strength():
    totals = [roster.total(turns) for turns in starter_games()]
    assert len(set(totals)) == 13
    assert min(totals) < 150 < 250 < max(totals)


def test_the_starters_never_change_because_stored_rosters_refer_to_them():
    digest = hashlib.sha256(json.dumps(starter_games()).encode()).hexdigest()
    assert digest[:16] == "300ad06b4354c96b"
