"""Tournaments: their entries, rounds and results. The formats themselves are in `pairing`."""

from dicehall.tournaments.service import Tournaments

__all__ = ["Tournaments"]
