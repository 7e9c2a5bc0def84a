from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from dicehall.lobby.pairs import Pool, Seeker, make_pairs

POKER, RATED = Pool("poker_dice", "{}", False), Pool("poker_dice", "{}", True)


def paired(ratings, now=0, blocks=()):
    """The names of each pair. The seekers enter a millisecond apart, in this order."""
    seekers = [Seeker(r, n, name, POKER) for n, (name, r) in enumerate(ratings.items())]
    return [a.account_id + b.account_id for a, b in make_pairs(seekers, blocks, now)]


def test_the_longest_wait_gets_the_nearest_rating():
    assert paired({"a": 1500, "b": 1650, "c": 1420, "d": 1700}) == ["ac", "bd"]


def test_equals_are_served_in_the_order_they_came():
    assert paired(dict.fromkeys("edcba", 1500)) == ["ed", "cb"]


def test_the_reach_is_200_and_widens_by_20_a_second():
    assert paired({"a": 1500, "b": 1700}) == ["ab"]
    assert paired({"a": 1500, "b": 1900}, now=9_999) == []
    assert paired({"a": 1500, "b": 1900}, now=10_000) == ["ab"]


def test_a_block_either_way_passes_to_the_next_nearest():
    ratings = {"a": 1500, "b": 1500, "c": 1600}
    assert paired(ratings, blocks={("a", "b")}) == ["ac"]
    assert paired(ratings, blocks={("b", "a")}) == ["ac"]


@given(
    st.lists(st.tuples(st.integers(8, 22), st.integers(0, 30), st.booleans()), max_size=12),
    st.sets(st.tuples(st.integers(0, 11).map(str), st.integers(0, 11).map(str))),
)
def test_every_pair_is_allowed_and_no_allowed_pair_is_left_waiting(entries, blocks):
    now = 30_000
    seekers = [
        Seeker(rating * 100, second * 1000, str(n), RATED if rated else POKER)
        for n, (rating, second, rated) in enumerate(entries)
    ]

    def allowed(a, b):
        ids = a.account_id, b.account_id
        near = abs(a.rating - b.rating) <= max(a.reach(now), b.reach(now))
        return a.pool == b.pool and near and not {ids, ids[::-1]} & blocks

    pairs = make_pairs(seekers, blocks, now)
    placed = [seeker for pair in pairs for seeker in pair]
    assert len(set(placed)) == len(placed)
    assert all(allowed(*pair) for pair in pairs)
    assert not any(allowed(*pair) for pair in combinations(set(seekers) - set(placed), 2))
