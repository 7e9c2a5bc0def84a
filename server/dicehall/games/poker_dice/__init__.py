"""Poker Dice: five dice, three rolls a turn, thirteen boxes."""

from dicehall.games.poker_dice.sheet import POKER_DICE

__all__ = ["POKER_DICE"]
