"""Strategy as a service: bots' moves, advice and analysis, none of which stalls the server."""

from dicehall.coach.service import Coach

__all__ = ["Coach"]
