"""Matches: making them, playing them, timing them and pushing them to those who watch."""

from dicehall.matches.creation import Plan
from dicehall.matches.model import Match, Seat
from dicehall.matches.service import Matches

__all__ = ["Match", "Matches", "Plan", "Seat"]
