"""A match's rematch, as clients get it."""

from typing import Literal

from dicehall.api.models.matches import State
from dicehall.wire import Answer


class Rematch(Answer):
    """What follows a match."""

    match: State | None
    """The rematch that is on offer or in play, if there is one that you may see."""
    refusal: str | None
    """Why you cannot offer or accept a rematch, for people to read. Null if you can."""


class RematchPush(Answer):
    """The rematch of a match that you subscribe to was offered, answered, or has ended."""

    type: Literal["rematch"]
    match: str
    """The match that you subscribe to. `GET /v1/matches/{id}/rematch` says where things stand."""
