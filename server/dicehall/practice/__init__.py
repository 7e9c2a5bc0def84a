"""Getting better: what analysis finds in a player's own matches, and practice at their mistakes."""

from dicehall.practice.service import Practice, export

__all__ = ["Practice", "export"]
