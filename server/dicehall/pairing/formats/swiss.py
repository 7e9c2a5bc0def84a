"""Swiss pairing by maximum-weight matching.

In order of weight: no second bye while someone has had none; no rematch; entries are kept apart;
the bye to the lowest placed; equal scores meet; starting seats even out; a score group's top half
meets its bottom half.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, groupby

from dicehall.checkpoints import checkpoint
from dicehall.pairing import apart
from dicehall.pairing.bracket import depth
from dicehall.pairing.format import HeadToHead
from dicehall.pairing.matching import Pair, cheapest, way_through
from dicehall.pairing.model import Pairing, TournamentState, Unplayable, bye, requested_byes
from dicehall.pairing.rounds import RoundByRound, rounds_in_cycle
from dicehall.pairing.standings import Standing

# Matching takes cubic time and holds the GIL, so a large field is matched in overlapping windows
# of this many pairs. They widen, up to the whole field, only while a rematch remains.
WINDOW = 40

# Each kind of cost outweighs any sum of those below it.
_SEAT = 10**8
_SCORE = 10**15
_BYE_PLACE = 10**23
_APART = 10**28
_REMATCH = 10**32

_ALTERNATIVES = 8


class Swiss(HeadToHead, RoundByRound):
    id = "swiss"
    name = "Swiss"
    noun = "a Swiss"
    summary = "In each round, entries with the same score meet. Nobody is knocked out."
    default_tiebreaks = ("buchholz_cut1", "buchholz", "sonneborn_berger", "wins")
    takes_half_point_byes = True

    def count_rounds(self, entries: int) -> int:
        """By default, enough to leave one entry unbeaten."""
        most = rounds_in_cycle(entries)
        if self.rounds and self.rounds > most:
            raise Unplayable(
                f"{entries} entries can play at most {most} round{'s' * (most > 1)} without"
                " a rematch. Lower the number of rounds, or add entries."
            )
        return self.rounds or depth(entries)

    def pair_round(self, state: TournamentState) -> list[Pairing]:
        """The top table comes first."""
        round = state.round + 1
        draw = _Draw(_players(state, self.standings(state), round))
        pairs = draw.keeping_later_rounds_possible(draw.best(), state.rounds - round)
        games: list[Pairing] = []
        byes = []
        for a, b in pairs:
            upper = draw.players[a]
            if b == draw.nobody:
                byes.append(bye(round, upper.id))
                continue
            lower = draw.players[b]
            leads = upper.owed > lower.owed if upper.owed != lower.owed else len(games) % 2 == 0
            entries = (upper.id, lower.id) if leads else (lower.id, upper.id)
            games.append(Pairing(round, entries, rematch=lower.id in upper.met))
        return games + byes + requested_byes(state, round)


@dataclass(slots=True)
class _Player:
    id: str
    halves: int  # the score in half points
    place: int
    met: Counter[str] = field(default_factory=Counter)
    avoids: set[str] = field(default_factory=set)
    byes: int = 0
    starts: int = 0  # how many more games it started than followed
    started_last: bool | None = None

    @property
    def owed(self) -> int:
        """The claim to start the next game; negative for a claim to follow."""
        return -2 * self.starts + {None: 0, True: -1, False: 1}[self.started_last]


def _players(state: TournamentState, standings: list[Standing], round: int) -> list[_Player]:
    """Those to be paired, by score and then seed."""
    everyone = {
        row.entry: _Player(row.entry, int(2 * row.points), place)
        for place, row in enumerate(standings)
    }
    for entry, avoids in apart.avoided(state.apart).items():
        if entry in everyone:
            everyone[entry].avoids = avoids
    # Whoever came late or came back is low for that reason, and must not earn a bye by it.
    away = {row.entry for row in standings if any(line.kind == "absent" for line in row.card)}
    for pairing in sorted(state.pairings, key=lambda pairing: pairing.round):
        checkpoint()
        if pairing.result and pairing.result.source == "withdrawal":
            away.update(pairing.result.forfeits)
        first, *others = (everyone[entry] for entry in pairing.entries)
        if not others:
            first.byes += pairing.requested is None
            continue
        for player, other in ((first, others[0]), (others[0], first)):
            player.met[other.id] += 1
            player.halves += pairing.result is None  # a postponed pairing is taken for a draw
            if pairing.result and not pairing.result.forfeits:
                player.started_last = player is first
                player.starts += 1 if player is first else -1
    for entry in away:
        everyone[entry].byes += 1
    present = [everyone[e.id] for e in state.entrants if e.active and round not in e.byes]
    return sorted(present, key=lambda player: -player.halves)


class _Draw:
    """Players are numbered in order. In an odd field, whoever is paired with `nobody` sits out."""

    def __init__(self, players: list[_Player]) -> None:
        self.players = players
        self.nobody = len(players)
        self.size = len(players) + len(players) % 2
        self._fewest_byes = min((player.byes for player in players), default=0)
        self._owed = [player.owed for player in players]
        self._ideal = self._fold()
        self._span = {node: b - a for a, b in self._ideal for node in (a, b) if b != self.nobody}

    def best(self) -> list[Pair]:
        pairs = list(self._ideal)
        window = WINDOW
        while True:
            for start in range(0, max(len(pairs) - window // 2, 1), window // 2):
                nodes = [node for pair in pairs[start : start + window] for node in pair]
                found = cheapest(nodes, self._cost)
                # The bye stays in the last window, among those likely to get it.
                pairs[start : start + window] = sorted(found, key=lambda p: p[1] == self.nobody)
            if window >= len(pairs) or all(self._fresh(*pair) for pair in pairs):
                return sorted(pairs)
            window *= 2

    def keeping_later_rounds_possible(self, best: list[Pair], later: int) -> list[Pair]:
        """Six players can be stuck after three rounds of five, if each is paired for itself."""
        most_used = max((len(p.met) + len(p.avoids) for p in self.players), default=0)
        if self.size - 2 - most_used - later >= self.size // 2 > self._byes_given() + later:
            return best  # Dirac's theorem: while everyone may meet half the field, it can be paired
        if self.size > 4 * WINDOW or not all(self._fresh(*pair) for pair in best):
            return best
        fresh = {pair for pair in combinations(range(self.size), 2) if self._fresh(*pair)}
        for pairs in self._near(best, fresh):
            if self._way_through(fresh.difference(pairs), later) is not None:
                return pairs
        way = self._way_through(fresh, later + 1)
        return way[0] if way else best

    def _way_through(self, allowed: set[Pair], rounds: int) -> list[list[Pair]] | None:
        # Numbered by id, not by score, so that the next round's search sees the same graph.
        order = [*sorted(range(self.nobody), key=lambda node: self.players[node].id), self.nobody]
        number = {node: index for index, node in enumerate(order)}
        renumbered = [_pair(number[a], number[b]) for a, b in allowed]
        way = way_through(self.size, renumbered, rounds)
        if way is None:
            return None
        return [sorted(_pair(order[a], order[b]) for a, b in pairs) for pairs in way]

    def _near(self, best: list[Pair], fresh: set[Pair]) -> Iterator[list[Pair]]:
        """The best pairing, then the best without one of its pairs, from the lowest table up."""
        yield best
        for dropped in sorted(best, key=lambda p: (p[1] == self.nobody, -p[0]))[:_ALTERNATIVES]:
            pairs = self._best_of(fresh - {dropped})
            if 2 * len(pairs) == self.size:
                yield pairs

    def _best_of(self, allowed: set[Pair]) -> list[Pair]:
        return cheapest(
            range(self.size), lambda a, b: self._cost(a, b) if (a, b) in allowed else None
        )

    def _byes_given(self) -> int:
        return sum(player.byes for player in self.players) if self.nobody % 2 else 0

    def _fold(self) -> list[Pair]:
        """The pairing if nobody had met: top half against bottom half, the odd one moving down."""
        nodes = list(range(self.nobody))
        last = []
        if self.nobody % 2:
            due = [node for node in nodes if self._fresh(node, self.nobody)]
            resting = max(due, key=lambda node: self.players[node].place)
            nodes.remove(resting)
            last = [(resting, self.nobody)]
        pairs: list[Pair] = []
        odd: list[int] = []
        for _, members in groupby(nodes, key=lambda node: self.players[node].halves):
            group = list(members)
            if odd:
                pairs.append((odd[0], group.pop(0)))
            half = len(group) // 2
            pairs += zip(group[:half], group[half : 2 * half], strict=True)
            odd = group[2 * half :]
        return pairs + last

    def _fresh(self, a: int, b: int) -> bool:
        if b == self.nobody:
            return self.players[a].byes == self._fewest_byes
        upper, lower = self.players[a], self.players[b]
        return lower.id not in upper.met and lower.id not in upper.avoids

    def _cost(self, a: int, b: int) -> int | None:
        upper = self.players[a]
        if b == self.nobody:
            return -upper.place * _BYE_PLACE if self._fresh(a, b) else None
        lower = self.players[b]
        cost = upper.met.get(lower.id, 0) * _REMATCH + (upper.halves - lower.halves) ** 2 * _SCORE
        if lower.id in upper.avoids:
            cost += _APART
        if self._owed[a] * self._owed[b] > 0:
            cost += min(abs(self._owed[a]), abs(self._owed[b])) ** 2 * _SEAT
        return cost + min((b - a - self._span.get(a, 1)) ** 2, 10**4)


def _pair(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)
