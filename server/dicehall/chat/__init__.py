"""Talk at the table. It is kept apart from the match's log, and never moves `seq`."""

from dicehall.chat.service import Chat

__all__ = ["Chat"]
