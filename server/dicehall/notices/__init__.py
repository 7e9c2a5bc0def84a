"""Notices to an account: pushed to its sockets, and kept for when it was offline."""

from dicehall.notices.service import Notices, topic_of

__all__ = ["Notices", "topic_of"]
