"""Deals: one committed secret, which each player plays alone and once.

What keeps an attempt's dice from others is in `matches`, where it is a sealed match.
"""

from dicehall.deals.service import Deals

__all__ = ["Deals"]
