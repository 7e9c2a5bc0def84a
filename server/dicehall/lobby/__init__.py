"""Finding a game: the list of public matches, and the queue that pairs strangers."""

from dicehall.lobby.service import Lobby

__all__ = ["Lobby"]
