"""The strategy of Farkle. Its solvers count points in steps of 50."""

from dicehall.games.farkle.strategy.strategy import STRATEGY

__all__ = ["STRATEGY"]
