from itertools import pairwise

import pytest

from dicehall.games import GAMES
from dicehall.matches.lifecycle import (
    MatchCreated,
    MatchEnded,
    MatchStarted,
    SeatsOrStatusChanged,
    TurnBegan,
    events_between,
)
from tests.support.records import random_changes


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seats", [1, 4])
def test_a_turn_begins_whenever_the_clock_starts_again(game, seats):
    for seed in range(5):
        *played, last = [change.match for change in random_changes(game, seats, seed, 0.1)]
        opening = [MatchCreated, SeatsOrStatusChanged, MatchStarted, TurnBegan]
        assert events_between(None, played[0]) == opening
        for before, after in pairwise(played):
            restarted = after.turn_began != before.turn_began
            assert events_between(before, after) == ([TurnBegan] if restarted else [])
        assert events_between(played[-1], last) == [SeatsOrStatusChanged, MatchEnded]
