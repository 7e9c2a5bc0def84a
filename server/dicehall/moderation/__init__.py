"""Reports, and what the hall's moderators and its operator can do about them."""

from dicehall.moderation.service import Moderation

__all__ = ["Moderation"]
