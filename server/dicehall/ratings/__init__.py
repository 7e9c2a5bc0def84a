"""Ratings for each game, leaderboards, and the public record of each player."""

from dicehall.ratings.records import current_ratings, stored_ratings
from dicehall.ratings.recounting import recount
from dicehall.ratings.service import Ratings
from dicehall.ratings.skill import NEWCOMER, Skill

__all__ = ["NEWCOMER", "Ratings", "Skill", "current_ratings", "recount", "stored_ratings"]
