"""Farkle: six dice, push your luck."""

from dicehall.games.farkle.game import FARKLE
from dicehall.games.farkle.options import FarkleOptions
from dicehall.games.farkle.scoring import holds, score
from dicehall.games.farkle.state import FarkleState

__all__ = ["FARKLE", "FarkleOptions", "FarkleState", "holds", "score"]
