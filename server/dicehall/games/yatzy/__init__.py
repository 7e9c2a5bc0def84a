"""Yatzy: the Scandinavian sheet, of fifteen boxes."""

from dicehall.games.yatzy.sheet import YATZY

__all__ = ["YATZY"]
