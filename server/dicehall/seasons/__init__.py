"""Seasons: series of tournaments with one table and one list of members."""

from dicehall.seasons.service import Seasons

__all__ = ["Seasons"]
