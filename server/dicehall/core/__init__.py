"""What every feature of a node is built on."""

from dicehall.core.node import Chance, Core

__all__ = ["Chance", "Core"]
