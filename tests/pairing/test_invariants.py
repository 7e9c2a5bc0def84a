"""What holds in each format for fields of 2 to 65, whatever the results and withdrawals."""

import random
from collections import Counter
from itertools import combinations

import pytest
import rustworkx
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dicehall.pairing.rounds import rounds_in_cycle
from tests.support.formats import by_chance, new_event, play_out, standings, withdraw

quick = settings(max_examples=40, derandomize=True, deadline=None, database=None)
sizes = st.integers(2, 65)
seeds = st.integers(0, 2**32)
churns = st.sampled_from([0, 0.02, 0.3])


def run(format, size, seed, churn, watch=lambda event, step: None, **rules):
    lot = random.Random(seed)

    def some_leave(event):
        return withdraw(event, *(entry for entry in event.active if lot.random() < churn))

    def check(event, step):
        for pairing in step.made:
            assert pairing.result or set(pairing.entries) <= set(event.active)
        watch(event, step)

    judge = by_chance(seed, format, no_shows=churn / 2)
    event = play_out(new_event(format, size, **rules), judge, some_leave, check)

    assert all(pairing.result for pairing in event.pairings)
    seats = Counter((p.round, entry) for p in event.pairings for entry in p.entries)
    assert set(seats.values()) == {1}
    table = standings(event)
    assert sorted(int(row.entry) for row in table) == list(range(1, size + 1))
    assert all(row.rank == 1 + sum(other.rank < row.rank for other in table) for row in table)
    return event, table


def can_avoid_rematches(players, met, may_rest):
    graph = rustworkx.PyGraph()
    node = {player: graph.add_node(player) for player in players}
    for a, b in combinations(players, 2):
        if frozenset((a, b)) not in met:
            graph.add_edge(node[a], node[b], None)
    if len(players) % 2:
        rest = graph.add_node(None)
        graph.add_edges_from_no_data([(node[player], rest) for player in may_rest])
    return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(graph)


@quick
@given(sizes, seeds, churns, st.integers(1, 9))
@example(65, 1, 0.02, 9)
def test_a_swiss_avoids_rematches_and_shares_out_byes(size, seed, churn, rounds):
    def watch(event, step):
        if not step.made:
            return
        assert sorted(e for p in step.made for e in p.entries) == sorted(event.active)
        met = {frozenset(p.entries) for p in event.pairings}
        byes = Counter(p.entries[0] for p in event.pairings if len(p.entries) == 1)
        fewest = min(byes[entry] for entry in event.active)
        may_rest = [entry for entry in event.active if byes[entry] == fewest]
        resting = [p.entries[0] for p in step.made if len(p.entries) == 1]
        assert len(resting) == len(event.active) % 2
        assert set(resting) <= set(may_rest)
        if resting and len(event.active) > 2 * rounds + 2:
            assert resting == [row.entry for row in standings(event) if row.entry in may_rest][-1:]
        games = [p for p in step.made if len(p.entries) == 2]
        assert all(p.rematch == (frozenset(p.entries) in met) for p in games)
        if any(p.rematch for p in games):
            assert churn
            assert not can_avoid_rematches(event.active, met, may_rest)

    rounds = min(rounds, rounds_in_cycle(size))
    event, table = run("swiss", size, seed, churn, watch, rounds=rounds)
    assert event.round == rounds or len(event.active) < 2
    assert sum(row.points for row in table) == sum(bool(p.result.winners) for p in event.pairings)


@settings(quick, max_examples=12)
@given(sizes, seeds, churns, st.sampled_from([1, 2]))
def test_in_a_round_robin_everyone_meets_everyone(size, seed, churn, cycles):
    event, _ = run("round_robin", size, seed, churn, cycles=cycles)
    games = [p.entries for p in event.pairings if len(p.entries) == 2]
    meetings = Counter(frozenset(entries) for entries in games)
    assert len(meetings) == size * (size - 1) // 2
    assert set(meetings.values()) == {cycles}
    assert len(set(games)) == len(games)
    starts = Counter(first for first, _ in games)
    starts.subtract(second for _, second in games)
    assert max(map(abs, starts.values())) <= (1 if cycles == 1 else 0)


@pytest.mark.parametrize(
    ("format", "lives"), [("single_elimination", 1), ("double_elimination", 2)]
)
@pytest.mark.parametrize("size", range(2, 66))
def test_a_knockout_ends_with_one_entry_that_has_a_life_left(format, lives, size):
    event, table = run(format, size, size, churn=0)
    losses = Counter(e for p in event.pairings for e in p.entries if e not in p.result.winners)
    assert losses[table[0].entry] < lives
    assert [losses[row.entry] for row in table[1:]] == [lives] * (size - 1)
    assert [row.rank for row in table[:2]] == [1, 2]
    byes = [int(p.entries[0]) for p in event.pairings if p.round == 1 and len(p.entries) == 1]
    assert sorted(byes) == list(range(1, 2 ** (size - 1).bit_length() - size + 1))


@pytest.mark.parametrize(
    ("format", "lives"), [("single_elimination", 1), ("double_elimination", 2)]
)
@quick
@given(sizes, seeds, churns, st.booleans())
def test_nobody_plays_on_once_knocked_out(format, lives, size, seed, churn, third_place):
    own = {"third_place": third_place} if lives == 1 else {}
    event, _ = run(format, size, seed, churn, **own)
    losses = Counter()
    for pairing in sorted(event.pairings, key=lambda pairing: pairing.round):
        if pairing.slot != "T1.1":
            assert all(losses[entry] < lives for entry in pairing.entries)
        losses.update(set(pairing.entries) - set(pairing.result.winners))


@quick
@given(sizes, seeds, churns, st.integers(3, 6), st.sampled_from(["places", "total"]))
def test_tables_seat_everyone_evenly_with_no_byes(size, seed, churn, table_size, scoring):
    def watch(event, step):
        if step.made:
            assert sorted(e for p in step.made for e in p.entries) == sorted(event.active)
            seats = [len(pairing.entries) for pairing in step.made]
            assert min(3, len(event.active)) <= min(seats) <= max(seats) <= min(min(seats) + 1, 6)

    _, table = run("tables", size, seed, churn, watch, table_size=table_size, scoring=scoring)
    assert [row.points for row in table] == sorted((row.points for row in table), reverse=True)
