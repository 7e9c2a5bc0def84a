import pytest

from dicehall.pairing.model import Result
from dicehall.pairing.series import decide


def matches(outcomes):
    winners = {"a": ("a",), "b": ("b",), "=": ("a", "b")}
    return [Result(winners[outcome], totals={"a": 10, "b": 1}) for outcome in outcomes]


@pytest.mark.parametrize(
    ("outcomes", "best_of", "needs_winner", "winners"),
    [
        ("a", 3, False, None),
        ("aa", 3, False, ("a",)),
        ("a=", 3, False, None),
        ("a==", 3, False, ("a",)),
        ("abb", 3, True, ("b",)),
        ("ab", 2, False, ("a", "b")),
        ("=", 1, False, ("a", "b")),
        ("=", 1, True, None),
        ("==b", 1, True, ("b",)),
    ],
)
def test_a_series_ends_once_the_lead_cannot_be_caught(outcomes, best_of, needs_winner, winners):
    result = decide("ab", matches(outcomes), best_of, needs_winner)
    assert (result and result.winners) == winners


def test_a_no_show_forfeits_the_series_and_the_totals_stand():
    result = decide("ab", [*matches("aa"), Result(("b",), ("a",))], 5, False)
    assert result == Result(("b",), ("a",), {"a": 20, "b": 2})
