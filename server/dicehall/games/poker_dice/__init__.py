"""Poker Dice: five dice, three rolls a turn, thirteen boxes."""

from typing import Annotated

from dicehall.games.poker_dice.game import POKER_DICE
from dicehall.games.sheet import SheetOptions as PokerOptions
from dicehall.games.sheet import SheetState as PokerState
from dicehall.registry import OneOf

BOXES = POKER_DICE.box_ids
Box = Annotated[str, OneOf(lambda: BOXES)]
scores = POKER_DICE.scores

__all__ = ["BOXES", "POKER_DICE", "Box", "PokerOptions", "PokerState", "scores"]
