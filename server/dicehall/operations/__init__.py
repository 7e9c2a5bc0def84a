"""Running a server: its process, log, clean-up and backups."""

from dicehall.operations.cleanup import Operations

__all__ = ["Operations"]
