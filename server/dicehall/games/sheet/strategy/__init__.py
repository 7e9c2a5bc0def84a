"""The strategy of any sheet game, worked out from its boxes."""

from dicehall.games.sheet.strategy.strategy import strategy_for

__all__ = ["strategy_for"]
