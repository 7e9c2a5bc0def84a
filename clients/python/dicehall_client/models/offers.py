"""What a player may do about a match, other than move."""

from dicehall_client.models.base import Model
from dicehall_client.models.matches import State


class WinClaim(Model):
    """The seats that claiming the win would put out; none if there is no claim to make."""

    seats: list[int]


class Rematch(Model):
    """The rematch that is on offer or in play, and why you cannot have one, if you cannot."""

    match: State | None = None
    refusal: str | None = None
