"""Poker Dice with bonuses: the common American sheet."""

from dicehall.games.poker_dice_bonus.sheet import POKER_DICE_BONUS

__all__ = ["POKER_DICE_BONUS"]
