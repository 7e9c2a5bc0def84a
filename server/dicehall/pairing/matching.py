"""Matchings in graphs: the cheapest one, and enough disjoint ones to finish an event."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations

import rustworkx

from dicehall.checkpoints import checkpoint

Pair = tuple[int, int]  # the lower number first

_TRIES_PER_ROUND = 6
_SPARE_TRIES = 300


def cheapest(nodes: Sequence[int], cost: Callable[[int, int], int | None]) -> list[Pair]:
    """As many pairs as can be made, at the least cost. A cost of None forbids a pair."""
    checkpoint()
    nodes = sorted(nodes)
    edges = [
        (i, j, price)
        for (i, a), (j, b) in combinations(enumerate(nodes), 2)
        if (price := cost(a, b)) is not None
    ]
    ceiling = 1 + max((price for _, _, price in edges), default=0)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from([(i, j, ceiling - price) for i, j, price in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((nodes[min(pair)], nodes[max(pair)]) for pair in matched)


def way_through(size: int, allowed: Iterable[Pair], rounds: int) -> list[list[Pair]] | None:
    """`rounds` ways to pair all `size` nodes that use no pair twice, if a short search finds them.

    The search depends on its arguments alone. So once its first round is played, searching
    again finds the same remaining rounds: a way that was found is never lost.
    """
    budget = iter(range(rounds + _SPARE_TRIES))
    return _search(size, frozenset(allowed), rounds, budget)


def _search(
    size: int, allowed: frozenset[Pair], rounds: int, budget: Iterator[int]
) -> list[list[Pair]] | None:
    if rounds == 0:
        return []
    tried = []
    for attempt in range(_TRIES_PER_ROUND):
        if next(budget, None) is None:
            break
        lot = random.Random(rounds * _TRIES_PER_ROUND + attempt)
        prices = {pair: lot.randrange(1000) for pair in sorted(allowed)}
        pairs = _cheapest_of(size, prices)
        if 2 * len(pairs) < size:
            break
        if pairs not in tried:
            tried.append(pairs)
            rest = _search(size, allowed.difference(pairs), rounds - 1, budget)
            if rest is not None:
                return [pairs, *rest]
    return None


def _cheapest_of(size: int, prices: dict[Pair, int]) -> list[Pair]:
    return cheapest(range(size), lambda a, b: prices.get((a, b)))
