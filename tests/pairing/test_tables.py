from collections import Counter
from itertools import combinations

import pytest

from dicehall.pairing.formats.tables import Tables, sizes
from dicehall.pairing.model import Pairing, Result
from tests.support.formats import by_chance, new_event, play_out


@pytest.mark.parametrize(
    ("players", "table_size", "expected"),
    [(17, 4, [4, 4, 3, 3, 3]), (5, 4, [5]), (7, 3, [4, 3]), (7, 6, [4, 3]), (2, 4, [2])],
)
def test_tables_are_as_even_as_can_be(players, table_size, expected):
    assert sizes(players, table_size) == expected


@pytest.mark.parametrize(("players", "rounds"), [(16, 3), (17, 4), (40, 7)])
def test_nobody_meets_twice_on_an_ordinary_night(players, rounds):
    event = play_out(new_event("tables", players, rounds=rounds), by_chance(1, "tables"))
    met = Counter(frozenset(two) for p in event.pairings for two in combinations(p.entries, 2))
    assert set(met.values()) == {1}


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        (Result(("a",), totals={"a": 9, "b": 7, "c": 5, "d": 3}), [4, 3, 2, 1]),
        (Result(("a", "b"), totals={"a": 9, "b": 9, "c": 5, "d": 3}), [3.5, 3.5, 2, 1]),
        (Result(("a",), ("d",), {"a": 9, "b": 7, "c": 5}), [4, 2.5, 1, 0]),
        (Result(("b",), (), {"a": 9, "b": 7, "c": 5, "d": 3}, resigned=("a",)), [1, 4, 3, 2]),
        (Result(("c",)), [2, 2, 4, 2]),
    ],
)
def test_place_points_run_from_the_table_size_down_to_one(result, expected):
    assert list(Tables().points(Pairing(1, tuple("abcd"), result)).values()) == expected


def test_scoring_by_total_gives_each_its_total():
    pairing = Pairing(1, tuple("abc"), Result(("a",), ("c",), {"a": 210, "b": 180}))
    assert Tables(scoring="total").points(pairing) == {"a": 210, "b": 180, "c": 0}
