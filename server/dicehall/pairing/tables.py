"""Several to a table, drawn afresh each round so that few meet twice."""

import random
from collections import Counter, defaultdict
from itertools import permutations

from dicehall.pairing.model import Event, Pairing, bye, requested_byes

_SMALLEST = 3
_SWAPS = 400
_PARTNERS = 48

Meetings = dict[str, Counter[str]]


def sizes(players: int, table_size: int) -> list[int]:
    """Tables as even as can be, largest first. One grows rather than leave two at another."""
    count = max(min(-(-players // table_size), players // _SMALLEST), 1)
    seats, larger = divmod(players, count)
    return [seats + 1] * larger + [seats] * (count - larger) if players else []


def pair_round(event: Event) -> list[Pairing]:
    """The tables of the round after `event.round`."""
    round = event.round + 1
    lot = random.Random(f"{event.rules.lot}:{round}")
    players = [e.id for e in event.entrants if e.active and round not in e.byes]
    lot.shuffle(players)
    queue = iter(players)
    tables = [[next(queue) for _ in range(n)] for n in sizes(len(players), event.rules.table_size)]

    met: Meetings = defaultdict(Counter)
    for pairing in event.pairings:
        for one, other in permutations(pairing.entries, 2):
            met[one][other] += 1
    if len(tables) > 1:
        tables = _separate(tables, met, lot)

    starts = Counter(pairing.entries[0] for pairing in event.pairings if len(pairing.entries) > 1)
    return [
        Pairing(round, tuple(sorted(table, key=lambda entry: starts[entry])))
        if len(table) > 1
        else bye(round, table[0])  # everyone else asked to sit this round out
        for table in tables
    ] + requested_byes(event, round)


def _separate(tables: list[list[str]], met: Meetings, lot: random.Random) -> list[list[str]]:
    """Swap players who have met a neighbour, by the min-conflicts heuristic."""
    home = {player: table for table in tables for player in table}
    players = list(home)

    def strain(player: str, table: list[str], without: str) -> int:
        # Squared, so that a third meeting is worse than two second ones.
        return sum(met[player][other] ** 2 for other in table if other != without)

    def change(a: str, b: str) -> int:
        after = strain(a, home[b], b) + strain(b, home[a], a)
        return after - strain(a, home[a], a) - strain(b, home[b], b)

    strained = {player for player in players if strain(player, home[player], player)}
    for _ in range(_SWAPS + 2 * len(players)):
        if not strained:
            break
        a = lot.choice(sorted(strained))
        sample = lot.sample(players, min(_PARTNERS, len(players)))
        options = [(change(a, b), b) for b in sample if home[b] is not home[a]]
        cost, b = min(options, key=lambda option: option[0], default=(1, a))
        if cost > 0:  # swaps that change nothing are taken: they lead off plateaus
            continue
        home[a][home[a].index(a)], home[b][home[b].index(b)] = b, a
        home[a], home[b] = home[b], home[a]
        moved = home[a] + home[b]
        strained.difference_update(moved)
        strained.update(player for player in moved if strain(player, home[player], player))
    return tables
