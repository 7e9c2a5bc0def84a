"""Hints between the parts of a node, and between nodes. A hint may be lost."""

from dicehall.bus.local import Answers, Bus, Message

__all__ = ["Answers", "Bus", "Message"]
