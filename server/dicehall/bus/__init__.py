"""Hints between the parts of a node, and between nodes. A hint may be lost."""

from dicehall.bus.local import Bus, Message

__all__ = ["Bus", "Message"]
