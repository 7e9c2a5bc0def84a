"""Notices to players who are away: a turn, an ending, a deadline or a tournament's start."""

from dicehall.reminders.starts import StartReminders
from dicehall.reminders.turns import TurnReminders

__all__ = ["StartReminders", "TurnReminders"]
