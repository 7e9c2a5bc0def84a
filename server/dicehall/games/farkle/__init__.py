"""Farkle: six dice, push your luck."""

from dicehall.games.farkle.game import FARKLE, FarkleState
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.scoring import holds, score

__all__ = ["FARKLE", "FarkleOptions", "FarkleState", "holds", "score"]
