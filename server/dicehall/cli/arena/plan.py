"""Who meets whom, and on what terms."""

from itertools import combinations
from typing import NamedTuple

import typer

from dicehall.games.base import Options
from dicehall.games.strategy import LEVELS

MOST_PLAYERS = 32

Pair = tuple[int, int]
"""Two players, by their places in the plan. A name that is given twice is two players."""


class Plan(NamedTuple):
    """All that a process needs to play any game of a run."""

    game: str
    options: Options
    players: tuple[str, ...]
    pairs: tuple[Pair, ...]
    seed: int
    duplicate: bool
    review: bool
    move_seconds: float
    records: bool

    def names(self, pair: Pair) -> list[str]:
        return [self.players[player] for player in pair]


def line_up(names: list[str]) -> tuple[tuple[str, ...], tuple[Pair, ...]]:
    """The players and their pairs, for the names on a command line."""
    if len(names) > MOST_PLAYERS:
        raise typer.BadParameter(f"At most {MOST_PLAYERS} can play.", param_hint="PLAYER")
    if not names:
        return LEVELS, tuple((higher, higher - 1) for higher in range(1, len(LEVELS)))
    if len(names) == 1:
        players = (*names, *(level for level in LEVELS if level not in names))
        return players, tuple((0, level) for level in range(1, len(players)))
    return tuple(names), tuple(combinations(range(len(names)), 2))
