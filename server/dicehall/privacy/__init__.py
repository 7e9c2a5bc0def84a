"""A person's right to take their data away, and to have their account deleted."""

from dicehall.privacy.deletion import Deletions
from dicehall.privacy.export import export_account

__all__ = ["Deletions", "export_account"]
