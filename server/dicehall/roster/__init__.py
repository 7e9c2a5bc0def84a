"""Each account's thirteen recorded games."""

from dicehall.roster.recording import GAME, SLOTS, TO_BEAT, Turns, next_move, record_turns, total
from dicehall.roster.slots import Slot, all_slots, overwrite, read_slot, reset

__all__ = [
    "GAME",
    "SLOTS",
    "TO_BEAT",
    "Slot",
    "Turns",
    "all_slots",
    "next_move",
    "overwrite",
    "read_slot",
    "record_turns",
    "reset",
    "total",
]
