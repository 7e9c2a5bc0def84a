"""Poker Dice: five dice, three rolls a turn, thirteen boxes."""

from dicehall.games.poker_dice.game import POKER_DICE, PokerOptions, PokerState
from dicehall.games.poker_dice.scoring import BOXES, Box, scores

__all__ = ["BOXES", "POKER_DICE", "Box", "PokerOptions", "PokerState", "scores"]
