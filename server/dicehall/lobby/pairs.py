"""Who in the queue should play whom. Pure."""

import heapq
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from dicehall.times import SECOND

FIRST_REACH = 200
"""How far apart two ratings may be for a pairing at once."""
REACH_A_SECOND = 20


class Pool(NamedTuple):
    """Two entries can meet only if they agree on all of this."""

    game: str
    options: str
    rated: bool


class Seeker(NamedTuple):
    rating: float
    entered_at: int
    account_id: str
    pool: Pool

    def reach(self, now: int) -> float:
        return FIRST_REACH + REACH_A_SECOND * max(0, now - self.entered_at) / SECOND


Pair = tuple[Seeker, Seeker]


def make_pairs(
    seekers: Iterable[Seeker], blocks: Container[tuple[str, str]], now: int
) -> list[Pair]:
    """From the longest wait down, each gets the nearest rating within its reach."""
    pools: dict[Pool, list[Seeker]] = {}
    for seeker in sorted(seekers):
        pools.setdefault(seeker.pool, []).append(seeker)
    return [pair for pool in pools.values() for pair in _pair_off(pool, blocks, now)]


def _pair_off(free: list[Seeker], blocks: Container[tuple[str, str]], now: int) -> Iterator[Pair]:
    for seeker in sorted(free, key=lambda each: each.entered_at):
        place = bisect_left(free, seeker)
        if free[place : place + 1] != [seeker]:
            continue
        # Whoever this one cannot reach has waited less, and so cannot reach it either.
        del free[place]
        for gap, other in _outward(free, place, seeker.rating):
            if gap > seeker.reach(now):
                break
            ids = seeker.account_id, free[other].account_id
            if ids not in blocks and ids[::-1] not in blocks:
                yield seeker, free.pop(other)
                break


def _outward(free: list[Seeker], place: int, rating: float) -> Iterator[tuple[float, int]]:
    """Each seeker's distance from `rating`, and its index, nearest first."""
    below = ((rating - free[n].rating, n) for n in reversed(range(place)))
    above = ((free[n].rating - rating, n) for n in range(place, len(free)))
    return heapq.merge(above, below, key=lambda found: found[0])
