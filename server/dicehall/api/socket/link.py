"""What a session needs from whatever carries its messages."""

from typing import Protocol

INVALID_DATA = 1007
POLICY_VIOLATION = 1008
SERVICE_RESTART = 1012
TRY_AGAIN_LATER = 1013


class Link(Protocol):
    def send(self, payload: bytes) -> None:
        """Queue one text message. It never blocks and never raises."""

    def close(self, code: int, reason: str) -> None: ...

    def abort(self) -> None:
        """Drop the connection, with no close code."""

    def set_reading(self, reading: bool) -> None:
        """Stop or resume taking the client's messages."""

    async def drained(self) -> None:
        """Return once the client has taken most of what was sent, or has gone."""
